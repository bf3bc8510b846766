// A spike starts a pulse in the next tick, unless one is still on then. It is on for LENGTH ticks, and then runs out.
// twin: spike_i | stays_on_q; => stays_on_q;

genvar n, place;
generate
  for (n = 0; n < WIDTH; n = n + 1) begin : each
    reg [$clog2(LENGTH+1):0] age;  // ticks since it started, up to LENGTH
    reg                       ran_out;

    always @(posedge clk_i) begin
      if (rst_i) age <= LENGTH;
      else if (step_i) age <= spike_i[n] && age >= LENGTH - 1 ? 0 : age + (age < LENGTH);
      if (rst_i || step_i) ran_out <= !rst_i && age == LENGTH - 1;
    end

    always @* if (was_reset) begin
      assert (start_o[n] == (age == 0) && on_o[n] == (age < LENGTH) && end_o[n] == ran_out);
      assert (age <= LENGTH);  // this and the rest are the invariants
      assert (stays_on_q[n] == (age < LENGTH - 1));
    end
    for (place = 0; place < BITS; place = place + 1) begin : invariant
      always @* if (was_reset && stays_on_q[n]) assert (ages_q[place*WIDTH+n] == age[place]);
    end
  end
endgenerate
