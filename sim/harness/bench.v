// Drives a fabric under Icarus by the protocol in sim/script.go and sim/protocol.go.
// Its slow clock leaves time for any delays in the design.

`timescale 1ns / 1ps

module dendra__bench;

  localparam STDIN = 32'h8000_0000;

`include "fabric.vh"
`ifndef DENDRA_PLATEAUS
  assign plateaus = 0;
`endif

  reg [63:0] steps = 0, sample_every = 0;
  reg [`DENDRA_INPUTS-1:0] gathered = 0;
  reg [`DENDRA_OUTPUTS-1:0] last_spikes = 0;
  reg [`DENDRA_SEGMENTS-1:0] last_plateaus = 0;
  reg trace_plateaus = 1'b0;
  integer i;

  task clock;
    begin
      #500 clk = 1'b1;
      #500 clk = 1'b0;
    end
  endtask

  // Reports the bits in which the outputs differ from the given ones, an unknown bit always.
  task report(input [7:0] spike_tag, input [`DENDRA_OUTPUTS-1:0] known_spikes, input [7:0] plateau_tag);
    begin
      if (spikes !== known_spikes)
        for (i = 0; i < `DENDRA_OUTPUTS; i = i + 1)
          if (spikes[i] !== known_spikes[i])
            $display("@dendra %c %0d %0d", ^spikes[i] === 1'bx ? "x" : spike_tag, steps, i);
      if (trace_plateaus && plateaus !== last_plateaus)
        for (i = 0; i < `DENDRA_SEGMENTS; i = i + 1)
          if (plateaus[i] !== last_plateaus[i])
            $display("@dendra %c %0d %0d", ^plateaus[i] === 1'bx ? "X" : plateau_tag, steps, i);
      last_spikes   = spikes;
      last_plateaus = plateaus;
    end
  endtask

  task report_membranes;
    reg sampled;
    begin
`ifdef DENDRA_MEMBRANES
      sampled = sample_every != 0 && steps >= `DENDRA_LATENCY && (steps + 1 - `DENDRA_LATENCY) % sample_every == 0;
      if (sampled || saturated !== 0)
        for (i = 0; i < `DENDRA_MEMBRANES; i = i + 1)
          if (^{potentials[32*i+:32], saturated[i]} === 1'bx) $display("@dendra u %0d %0d", steps, i);
          else begin
            if (saturated[i]) $display("@dendra c %0d %0d", steps, i);
            if (sampled) $display("@dendra v %0d %0d", steps, potentials[32*i+:32]);
          end
`endif
    end
  endtask

  reg [7:0] command;
  reg [55:0] argument;
  reg [63:0] word;

  initial begin
    while ($fread(word, STDIN) == 8) begin
      {command, argument} = word;
      case (command)
        "I": gathered[argument] = 1'b1;
        "S": begin
          {rst, step} = 2'b01;
          while (argument != 0) begin
            inputs   = gathered;
            gathered = 0;
            clock;
            report("s", 0, "e");
            report_membranes;
            steps    = steps + 1;
            argument = argument - 1;
          end
        end
        "H": begin
          {rst, step} = 2'b00;
          inputs = ~0;
          clock;
          report("h", last_spikes, "H");
        end
        "R": begin
          {rst, step} = {1'b1, argument[0]};
          inputs = ~0;
          clock;
          steps = 0;
          last_plateaus = 0;
          report("r", 0, "R");
        end
        "K": seed = {seed[31:0], argument[31:0]};
        "V": sample_every = argument;
        "P": trace_plateaus = 1'b1;
        "Y": begin
          $display("@dendra y 0 0");
          $fflush;
        end
      endcase
    end
    $finish;
  end

endmodule
