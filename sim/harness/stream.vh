  reg clk = 1'b0, rst = 1'b1, offering = 1'b0, taking = 1'b0;
  reg [31:0] command = 0;
  wire ready, valid, last, overflow;
  wire [31:0] report;

  `DENDRA_TOP under_test (
      .clk_i(clk),
      .rst_i(rst),
      .s_axis_tdata_i(command),
      .s_axis_tvalid_i(offering),
      .s_axis_tready_o(ready),
      .m_axis_tdata_o(report),
      .m_axis_tlast_o(last),
      .m_axis_tvalid_o(valid),
      .m_axis_tready_i(taking),
`ifdef DENDRA_FLASH
      .flash_data_i(1'b1),
`endif
`ifdef DENDRA_SENSOR
      .sensor_tvalid_i(1'b0),
`endif
      .overflow_o(overflow)
  );
