// For any one member and plane: a sweep of that plane hands the member out once if it was marked or woken since the
// last, and else not at all. Members come in ascending order, and no sweep is done while one is owed.
// twin: ended_q <= loads && next_q == last_word_i; => ended_q <= loads;

(* anyconst *) wire [WORD_BITS+3:0] watched;
(* anyconst *) wire [PLANE_BITS-1:0] its_plane;
(* anyconst *) wire [WORD_BITS-1:0] last_word;
wire [WORD_BITS-1:0] its_word = watched[4+:WORD_BITS];
reg known = 1'b0, marked, owed, steady, any_taken;
reg [PLANE_BITS-1:0] plane;
reg [WORD_BITS+3:0] last_taken;
wire sweeping = next_q != 0 || ended_q;
wire writing = whole_q || marks_q, fresh = steady && !(writing && index_q == {next_q, plane});
wire pending = index_q == {its_word, its_plane} && (whole_q || marks_q && lane_q == watched[3:0]);
wire wiped = wipe_i && wipe_index_i == {its_word, its_plane};
wire marks = mark_i && mark_member_i == watched && mark_plane_i == its_plane;
wire reached = loads && next_q == its_word && plane_i == its_plane;
wire shown = ready_o && member_o == watched && plane_i == its_plane;

always @(posedge clk_i) begin
  known  <= !rst_i && (known || wiped && was_reset);
  marked <= wiped ? its_plane == 0 : marks || marked && !reached;
  owed   <= !rst_i && (reached ? marked : owed && !(shown && take_i));
  steady <= !rst_i && !(writing && index_q == {next_d, plane_i});
  plane  <= plane_i;
  if (rst_i || done_o) any_taken <= 1'b0;
  else if (ready_o && take_i) {any_taken, last_taken} <= {1'b1, member_o};
end

always @* if (was_reset) begin
  assume (last_word_i == last_word && its_word <= last_word && last_word < MEMBERS / 16);
  assume (!(wipe_i && (mark_i || seek_i || sweeping)) && !(mark_i && loads) && (known || !seek_i));
  if (sweeping || loads) assume (plane_i == plane);
  if (loads) assume (fresh);

  if (shown) assert (owed);
  if (done_o || loads) assert (!owed);
  if (done_o) assert (word_q == last_word);
  if (ready_o && any_taken) assert (member_o > last_taken);

  // Invariants
  if (known) assert ((pending ? awake_q : words_q[{its_word, its_plane}][watched[3:0]]) == marked);
  if (known && fresh && next_q == its_word && plane == its_plane && !ended_q) assert (ahead_q[watched[3:0]] == marked);
  assert (owed == (left_q[watched[3:0]] && word_q == its_word && plane == its_plane));
  assert (next_q <= last_word && (sweeping || !ready_o && !any_taken));
  if (sweeping) assert (ended_q ? next_q == 0 && word_q == last_word : word_q == next_q - 1'b1);
  if (any_taken) assert (last_taken[4+:WORD_BITS] <= word_q);
end
