// Loads a network into a core over AXI4-Stream, runs it with stalls and restarts, and compares every report with the
// vectors. Those are the commands, and then the reports but for STEP, each below the sum of the STEP reports before it.

module `DENDRA_BENCH;
  localparam [7:0] STEP = 8'd1;

  reg [63:0] vectors[0:`DENDRA_VECTORS-1];

`include "stream.vh"

  integer sent = 0, due = `DENDRA_COMMANDS;
  reg [31:0] ticks = 0, dice = 1;
  reg [63:0] waited = 0;
  reg entered, failed = 1'b0;

  initial begin
    $readmemh(`DENDRA_VECTOR_FILE, vectors);
    if ($test$plusargs("vcd")) begin
      $dumpfile("testbench.vcd");
      $dumpvars(0, under_test);
    end
    #1 clk = 1'b1;
    #1 {clk, rst} = 2'b00;
    while (due < `DENDRA_VECTORS && !failed) begin
      dice = dice * 32'd1664525 + 32'd1013904223;
      offering = sent < `DENDRA_COMMANDS && (offering || dice[31:30] != 0);
      command = offering ? vectors[sent][31:0] : 32'd0;
      taking = dice[29:28] != 0;
      #1 entered = offering && ready;
      waited = entered || valid ? 0 : waited + 1;
      failed = ^{ready, valid, overflow, report} === 1'bx || overflow || waited > `DENDRA_PATIENCE;
      if (failed) begin
        $display("FAIL after %0d ticks: a port is unknown, a command was refused, or the core hangs", ticks);
      end else if (valid && taking && report[31:24] == STEP) begin
        ticks = ticks + report[23:0];
      end else if (valid && taking) begin
        failed = {ticks, report} !== vectors[due];
        if (failed) $display("FAIL: got %h after %0d ticks, in place of %h after %0d", report, ticks, vectors[due][31:0], vectors[due][63:32]);
        due = due + 1;
      end
      clk = 1'b1;
      #1 clk = 1'b0;
      if (entered) {offering, sent} = {1'b0, sent + 32'd1};
    end
    if (!failed) $display("PASS: %0d reports over %0d ticks", due - `DENDRA_COMMANDS, ticks);
    $finish;
  end
endmodule
