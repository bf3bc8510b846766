// Whatever the commands, the core is never asked for a record beyond a table's depth, nor for two things at once.
// twin: exists = index_q < depth; => exists = index_q <= depth;

always @* begin // as the shell promises
  assume (write_i + fetch_i + advance_i + storing_o <= 3'd1);
end

always @* if (was_reset) begin
  assert (!(core_store_o && core_fetch_o));
  if (core_store_o || core_fetch_o) assert (core_table_o < TABLES && core_index_o < DEPTHS[24*core_table_o+:24]);
  if (core_store_o || moves_q) assert (storing_o);
end
