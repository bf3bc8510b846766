// Whatever the commands, the core is never asked for a record beyond a table's depth, nor for two things at once.
// twin: exists_q     <= index_q < depth; => exists_q     <= 1'b1;

reg has_moved;

always @(posedge clk_i) has_moved <= rst_i || write_i || advance_i || storing_o;

always @* assume (write_i + fetch_i + advance_i + has_moved <= 3'd1);  // as the shell promises

always @* if (was_reset) begin
  assert (!(core_store_o && core_fetch_o));
  if (core_store_o || core_fetch_o) assert (core_table_o < TABLES && core_index_o < DEPTHS[24*core_table_o+:24]);
  if (core_store_o || moves_q) assert (storing_o);
end
