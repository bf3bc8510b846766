// Drives a core's AXI4-Stream by the protocol in sim/core_lines.go, at the paces of hw/link/pace.go.

module dendra__bench;
  localparam [31:0] STDIN = 32'h8000_0000;

`include "stream.vh"

  reg [31:0] unsent, halting, scrambled;
  reg [63:0] patience, clock, waited, told;
  reg [127:0] header;
  reg entered, over;

  task take_edge;
    begin
      clk = 1'b1;
      #1 clk = 1'b0;
    end
  endtask

  task fail(input [7:0] tag);
    begin
      $display("@dendra %c %0d 0", tag, clock);
      $finish;
    end
  endtask

  initial begin
    #1 take_edge;
    rst = 1'b0;
    while ($fread(header, STDIN) == 16) begin
      {unsent, halting, patience} = header;
      {over, waited, told} = 0;
      for (clock = 0; !over; clock = clock + 1) begin
        scrambled = halting ? clock[31:0] * 32'h9e3779b1 : 32'hffffffff;
        if (!offering && unsent > 0 && scrambled[31:30] != 0) offering = $fread(command, STDIN) == 4;
        taking = !halting || !clock[7] || scrambled[31:27] == 0;
        #1 if (^{ready, valid, last, overflow, report} === 1'bx) fail("x");
        if (valid && taking) $display("@dendra w %0d %0d", clock, report);
        {entered, over} = {offering && ready, valid && taking && last};
        waited = entered || valid ? 0 : waited + 1;
        told = entered ? 0 : told + (valid && taking);
        if (waited > patience || told > 8 * patience) fail("t");
        take_edge;
        if (entered) {offering, unsent} = {1'b0, unsent - 32'd1};
      end
      $display("@dendra y 0 0");
      $fflush;
    end
    $finish;
  end
endmodule
