// Stands between a host and a shell. After a reset it plays the first sound image in an SPI flash into the shell.
// Later it passes the host's commands on, and carries out those that the shell finds to be FLASH.
//
// An image is words that write tables, one that does not, and a CRC-32 that starts from SEAL. It is judged only at
// its end, and until then the shell takes no step. The flash's clock has half the rate of ours.

`default_nettype none

module dendra__link_flash #(
    parameter [31:0] SEAL       = 32'd1,
    parameter        PAUSE_BITS = 6       // at least 6; a pause of 2^PAUSE_BITS clocks lets a flash wake
) (
    input  wire        clk_i,
    input  wire        rst_i,
    input  wire        clear_i,         // the host's command is gone
    input  wire [27:0] command_i,
    input  wire        valid_i,
    output wire        ready_o,
    output wire [27:0] command_o,
    output wire        valid_o,
    input  wire        ready_i,
    input  wire        asked_i,
    output wire        answered_o,
    output wire [ 7:0] answer_o,
    output reg         booting_o,
    output wire        booted_o,
    output reg         flash_select_o,
    output wire        flash_clock_o,
    output reg         flash_data_o,
    input  wire        flash_data_i
);

  localparam [31:0] POLYNOMIAL = 32'h04c11db7;
  localparam [7:0] RELEASE = 8'hab, READ_STATUS = 8'h05, READ = 8'h03;

  // Those from WAKE on move bits. Each begins with a pause unless the flash is selected.
  localparam [3:0] IDLE = 4'd0, OFFER = 4'd1, JUDGE = 4'd2, ANSWER = 4'd3;
  localparam [3:0] WAKE = 4'd8, BYTE = 4'd9, POLL = 4'd10, ADDRESS = 4'd12, WORD = 4'd13, SUM = 4'd14;

  reg [           3:0] state_q;
  reg [PAUSE_BITS-1:0] count_q;  // clocks of the pause, or half bits
  reg [          27:0] word_q;
  reg [          31:0] sum_q;
  reg                  second_q;  // slot

  wire [ 4:0] place = ~count_q[5:1];
  wire [31:0] address = {READ, 2'b00, second_q, !second_q, 20'd0};
  wire        checks = command_i[9], releases = command_i[8];
  wire        moves = state_q[3] && flash_select_o;
  wire        samples = moves && count_q[0];
  wire        ends = moves && &count_q[3:0] && (state_q[2] ? &count_q[5:4] : !state_q[1] || count_q[4]);
  wire        busy = flash_data_i && !word_q[6];  // with no flash, all bits are alike
  wire        writes = word_q[27:26] == 2'b10;
  wire        sound = sum_q == 32'd0;

  assign flash_clock_o = count_q[0];
  assign booted_o = booting_o && state_q == JUDGE && sound;
  assign ready_o = ready_i && !booting_o;
  assign valid_o = booting_o ? state_q == OFFER && writes : valid_i;
  assign command_o = booting_o ? word_q : command_i;
  assign answered_o = state_q == ANSWER;
  assign answer_o = checks ? {7'd0, sound} : word_q[7:0];

  always @* begin
    case (state_q)
      WAKE: flash_data_o = RELEASE[place[2:0]];
      POLL: flash_data_o = READ_STATUS[place[2:0]];
      BYTE: flash_data_o = command_i[{2'b00, place[2:0]}];
      ADDRESS: flash_data_o = address[place];
      default: flash_data_o = 1'b0;
    endcase
  end

  always @(posedge clk_i) begin : bits
    if (samples) word_q <= {word_q[26:0], flash_data_i};

    if (state_q == ADDRESS) sum_q <= SEAL;
    else if (samples) sum_q <= {sum_q[30:0], 1'b0} ^ (sum_q[31] != flash_data_i ? POLYNOMIAL : 32'd0);
  end

  always @(posedge clk_i) begin : control
    count_q <= state_q[3] && !ends ? count_q + 1'b1 : 0;
    if (&count_q) flash_select_o <= 1'b1;

    case (state_q)
      IDLE: if (asked_i && checks) {state_q, flash_select_o, second_q} <= {POLL, 1'b0, command_i[0]};
            else if (asked_i) state_q <= BYTE;
      BYTE: if (ends) {state_q, flash_select_o} <= {ANSWER, !releases};
      WAKE: if (ends) {state_q, flash_select_o} <= {POLL, 1'b0};
      POLL: if (ends) {state_q, flash_select_o} <= {busy ? POLL : ADDRESS, 1'b0};
      ADDRESS: if (ends) state_q <= WORD;
      WORD: if (ends) state_q <= OFFER;
      OFFER: if (!writes) state_q <= SUM;
             else if (ready_i || !booting_o) state_q <= WORD;
      SUM: if (ends) {state_q, flash_select_o} <= {JUDGE, 1'b0};
      JUDGE: if (!booting_o) state_q <= ANSWER;
             else if (!sound && !second_q) {state_q, second_q} <= {ADDRESS, 1'b1};
             else {state_q, booting_o} <= {IDLE, 1'b0};
      default: if (ready_i) state_q <= IDLE;
    endcase

    if (rst_i || clear_i && !booting_o) begin
      {state_q, booting_o} <= rst_i ? {WAKE, 1'b1} : {IDLE, 1'b0};
      {flash_select_o, second_q, count_q} <= 0;
    end
  end

endmodule

`default_nettype wire
