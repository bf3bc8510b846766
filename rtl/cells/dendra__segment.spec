// The segment's rule, over a plateau that lasts LENGTH ticks from its last firing unless it is shunted.
// twin: assign on_o   = fire_i | running; => assign on_o = running;

localparam BITS = $clog2(LENGTH > 1 ? LENGTH - 1 : 1) + 1;
(* hierconn *) wire [BITS-1:0] \plateau.timer_q ;
reg  [31:0] age;  // ticks since it fired, up to LENGTH + 1
wire [BITS-1:0] minus_left = age - LENGTH;
reg         was_on;
wire        runs = age < LENGTH && !shunt_i;

always @(posedge clk_i) begin
  if (rst_i) age <= LENGTH + 1;
  else if (step_i) age <= fire_i ? 1 : shunt_i ? LENGTH + 1 : age + (age <= LENGTH);
  if (rst_i || step_i) was_on <= !rst_i && on_o;
end

always @* if (was_reset) begin
  if (runs) assert (armed_o == (RETRIGGER && (SPREAD || supported_i)));
  else assert (armed_o == (supported_i && !(SPREAD && held_i)));
  assert (on_o == (runs || fire_i) && rise_o == (fire_i && !runs));
  assert (hold_o == (held_i || runs));
  assert (plateau_o == was_on);
  assert (1 <= age && age <= LENGTH + 1);  // this and the next are the invariants
  assert (age < LENGTH ? \plateau.timer_q == minus_left : !\plateau.timer_q [BITS-1]);
end
