// A self-checking testbench. It plays the vectors into the design, with stalls and resets, and checks every output
// after every clock against the reference model's. Its last line of output starts with PASS or FAIL.
//
// A vector is a letter in the top byte, and an argument:
//   I  raise this bit of spike_i for the next step     S  take so many steps
//   O  expect this bit of spike_o after that step      H  a clock with step_i low
//   E  expect this bit of plateau_o to change in it    R  a clock with rst_i high, and step_i as given
//   K  shift 32 bits into seed_i                       Y  the end
// For LIF somas:
//   C  expect this bit of saturated_o after that step  V  check potential_o after every so many ticks
//   W  expect a word of potential_o to have a new value: its number, then 32 bits

`timescale 1ns / 1ps

module `DENDRA_BENCH;

`include "fabric.vh"

  reg [`DENDRA_INPUTS-1:0] next_inputs = 0;
  reg [`DENDRA_OUTPUTS-1:0] want_spikes = 0, next_spikes = 0;
  reg [`DENDRA_SEGMENTS-1:0] want_plateaus = 0, next_edges = 0;
`ifndef DENDRA_PLATEAUS
  assign plateaus = want_plateaus;
`endif
`ifdef DENDRA_MEMBRANES
  reg [63:0] sample_every = 1;
  reg [32*`DENDRA_MEMBRANES-1:0] want_potentials = 0, next_potentials = 0;
  reg [`DENDRA_MEMBRANES-1:0] want_saturated = 0, next_saturated = 0;
`endif

  reg [63:0] vectors[0:`DENDRA_VECTORS-1];
  reg [63:0] steps = 0, clocks = 0;
  reg [55:0] argument;
  reg [7:0] command;
  integer next;

  task fail;
    begin
      $display("FAIL at clock %0d, %0d steps after a reset", clocks, steps);
      $fatal(1);
    end
  endtask

  task clock;
    begin
      #500 clk = 1'b1;
      #500 clk = 1'b0;
      clocks = clocks + 1;
      if (spikes !== want_spikes || plateaus !== want_plateaus) begin
        $display("spike_o is %b, and should be %b", spikes, want_spikes);
        $display("plateau_o is %b, and should be %b", plateaus, want_plateaus);
        fail;
      end
`ifdef DENDRA_MEMBRANES
      if (rst) {next_potentials, next_saturated} = 0;
      if (rst || step) {want_potentials, want_saturated} = {next_potentials, next_saturated};
      if (step) next_saturated = 0;
      if (saturated !== want_saturated ||
          potentials !== want_potentials && (steps <= `DENDRA_LATENCY || (steps - `DENDRA_LATENCY) % sample_every == 0)) begin
        $display("potential_o is %h, and should be %h", potentials, want_potentials);
        $display("saturated_o is %b, and should be %b", saturated, want_saturated);
        fail;
      end
`endif
    end
  endtask

  initial begin
    if ($test$plusargs("vcd")) begin
      $dumpfile("testbench.vcd");
      $dumpvars;
    end
    $readmemh(`DENDRA_VECTOR_FILE, vectors);
    for (next = 0; next < `DENDRA_VECTORS; next = next + 1) begin
      {command, argument} = vectors[next];
      case (command)
        "I": next_inputs[argument] = 1'b1;
        "O": next_spikes[argument] = 1'b1;
        "E": next_edges[argument] = 1'b1;
`ifdef DENDRA_MEMBRANES
        "C": next_saturated[argument] = 1'b1;
        "W": next_potentials[32*argument[55:32]+:32] = argument[31:0];
        "V": sample_every = argument;
`endif
        "K": seed = {seed[31:0], argument[31:0]};
        "S":
        while (argument != 0) begin
          {rst, step} = 2'b01;
          {inputs, want_spikes} = {next_inputs, next_spikes};
          want_plateaus = want_plateaus ^ next_edges;
          {next_inputs, next_spikes, next_edges} = 0;
          steps = steps + 1;
          argument = argument - 1;
          clock;
        end
        "H": begin
          {rst, step} = 2'b00;
          inputs = ~0;
          clock;
        end
        "R": begin
          {rst, step} = {1'b1, argument[0]};
          inputs = ~0;
          {want_spikes, want_plateaus, steps} = 0;
          clock;
        end
        "Y": if (next == `DENDRA_VECTORS - 1 && clocks == argument) begin
          $display("PASS: %0d clocks", clocks);
          $finish;
        end
        default: next = `DENDRA_VECTORS;
      endcase
    end
    #1 $display("FAIL: the vectors are missing or damaged");
    $fatal(1);
  end

endmodule
