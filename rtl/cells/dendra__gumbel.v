// A draw as a variate of the standard Gumbel distribution, with 8 fraction bits. The table's steps shrink towards both
// ends, eight to each doubling, and the draw's lowest bits fill the gaps between them.

`default_nettype none

module dendra__gumbel (
    input  wire        [15:0] draw_i,
    output wire signed [12:0] gumbel_o
);

  // A small floating-point number: the place of the leading one, and the three bits after it.
  function [6:0] step_of(input [14:0] distance);
    integer row;
    begin
      step_of = {4'd0, distance[2:0]};
      for (row = 1; row <= 12; row = row + 1) if (distance[row+2]) step_of = {row[3:0], distance[row+1-:3]};
    end
  endfunction

  wire       [ 7:0] step = {draw_i[15], step_of(draw_i[14:0] ^ {15{draw_i[15]}})};
  reg signed [12:0] entry;

  always @* begin
    case (step)
      8'h00: entry = -13'sd631;  8'h01: entry = -13'sd607;  8'h02: entry = -13'sd596;  8'h03: entry = -13'sd588;
      8'h04: entry = -13'sd583;  8'h05: entry = -13'sd578;  8'h06: entry = -13'sd575;  8'h07: entry = -13'sd572;
      8'h08: entry = -13'sd569;  8'h09: entry = -13'sd567;  8'h0a: entry = -13'sd565;  8'h0b: entry = -13'sd563;
      8'h0c: entry = -13'sd562;  8'h0d: entry = -13'sd560;  8'h0e: entry = -13'sd559;  8'h0f: entry = -13'sd558;
      8'h10: entry = -13'sd557;  8'h11: entry = -13'sd555;  8'h12: entry = -13'sd554;  8'h13: entry = -13'sd553;
      8'h14: entry = -13'sd553;  8'h15: entry = -13'sd552;  8'h16: entry = -13'sd552;  8'h17: entry = -13'sd552;
      8'h18: entry = -13'sd520;  8'h19: entry = -13'sd520;  8'h1a: entry = -13'sd520;  8'h1b: entry = -13'sd521;
      8'h1c: entry = -13'sd522;  8'h1d: entry = -13'sd523;  8'h1e: entry = -13'sd525;  8'h1f: entry = -13'sd526;
      8'h20: entry = -13'sd497;  8'h21: entry = -13'sd501;  8'h22: entry = -13'sd505;  8'h23: entry = -13'sd509;
      8'h24: entry = -13'sd482;  8'h25: entry = -13'sd487;  8'h26: entry = -13'sd492;  8'h27: entry = -13'sd497;
      8'h28: entry = -13'sd474;  8'h29: entry = -13'sd485;  8'h2a: entry = -13'sd465;  8'h2b: entry = -13'sd477;
      8'h2c: entry = -13'sd457;  8'h2d: entry = -13'sd470;  8'h2e: entry = -13'sd451;  8'h2f: entry = -13'sd463;
      8'h30: entry = -13'sd451;  8'h31: entry = -13'sd446;  8'h32: entry = -13'sd441;  8'h33: entry = -13'sd437;
      8'h34: entry = -13'sd433;  8'h35: entry = -13'sd429;  8'h36: entry = -13'sd425;  8'h37: entry = -13'sd422;
      8'h38: entry = -13'sd417;  8'h39: entry = -13'sd411;  8'h3a: entry = -13'sd405;  8'h3b: entry = -13'sd400;
      8'h3c: entry = -13'sd395;  8'h3d: entry = -13'sd391;  8'h3e: entry = -13'sd386;  8'h3f: entry = -13'sd382;
      8'h40: entry = -13'sd377;  8'h41: entry = -13'sd370;  8'h42: entry = -13'sd363;  8'h43: entry = -13'sd357;
      8'h44: entry = -13'sd351;  8'h45: entry = -13'sd346;  8'h46: entry = -13'sd341;  8'h47: entry = -13'sd336;
      8'h48: entry = -13'sd329;  8'h49: entry = -13'sd321;  8'h4a: entry = -13'sd313;  8'h4b: entry = -13'sd305;
      8'h4c: entry = -13'sd298;  8'h4d: entry = -13'sd292;  8'h4e: entry = -13'sd286;  8'h4f: entry = -13'sd279;
      8'h50: entry = -13'sd271;  8'h51: entry = -13'sd260;  8'h52: entry = -13'sd250;  8'h53: entry = -13'sd241;
      8'h54: entry = -13'sd232;  8'h55: entry = -13'sd223;  8'h56: entry = -13'sd215;  8'h57: entry = -13'sd207;
      8'h58: entry = -13'sd195;  8'h59: entry = -13'sd181;  8'h5a: entry = -13'sd167;  8'h5b: entry = -13'sd154;
      8'h5c: entry = -13'sd141;  8'h5d: entry = -13'sd129;  8'h5e: entry = -13'sd117;  8'h5f: entry = -13'sd105;
      8'h60: entry = -13'sd88;   8'h61: entry = -13'sd65;   8'h62: entry = -13'sd43;   8'h63: entry = -13'sd21;
      8'h64: entry = 13'sd0;     8'h65: entry = 13'sd22;    8'h66: entry = 13'sd44;    8'h67: entry = 13'sd67;
      8'h80: entry = 13'sd2986;  8'h81: entry = 13'sd2705;  8'h82: entry = 13'sd2576;  8'h83: entry = 13'sd2490;
      8'h84: entry = 13'sd2427;  8'h85: entry = 13'sd2377;  8'h86: entry = 13'sd2335;  8'h87: entry = 13'sd2299;
      8'h88: entry = 13'sd2268;  8'h89: entry = 13'sd2241;  8'h8a: entry = 13'sd2216;  8'h8b: entry = 13'sd2194;
      8'h8c: entry = 13'sd2174;  8'h8d: entry = 13'sd2155;  8'h8e: entry = 13'sd2138;  8'h8f: entry = 13'sd2121;
      8'h90: entry = 13'sd2099;  8'h91: entry = 13'sd2073;  8'h92: entry = 13'sd2049;  8'h93: entry = 13'sd2028;
      8'h94: entry = 13'sd2009;  8'h95: entry = 13'sd1991;  8'h96: entry = 13'sd1975;  8'h97: entry = 13'sd1960;
      8'h98: entry = 13'sd1907;  8'h99: entry = 13'sd1882;  8'h9a: entry = 13'sd1861;  8'h9b: entry = 13'sd1841;
      8'h9c: entry = 13'sd1824;  8'h9d: entry = 13'sd1808;  8'h9e: entry = 13'sd1794;  8'h9f: entry = 13'sd1781;
      8'ha0: entry = 13'sd1731;  8'ha1: entry = 13'sd1711;  8'ha2: entry = 13'sd1693;  8'ha3: entry = 13'sd1678;
      8'ha4: entry = 13'sd1633;  8'ha5: entry = 13'sd1621;  8'ha6: entry = 13'sd1611;  8'ha7: entry = 13'sd1601;
      8'ha8: entry = 13'sd1558;  8'ha9: entry = 13'sd1545;  8'haa: entry = 13'sd1504;  8'hab: entry = 13'sd1496;
      8'hac: entry = 13'sd1459;  8'had: entry = 13'sd1455;  8'hae: entry = 13'sd1421;  8'haf: entry = 13'sd1420;
      8'hb0: entry = 13'sd1388;  8'hb1: entry = 13'sd1360;  8'hb2: entry = 13'sd1334;  8'hb3: entry = 13'sd1311;
      8'hb4: entry = 13'sd1289;  8'hb5: entry = 13'sd1269;  8'hb6: entry = 13'sd1251;  8'hb7: entry = 13'sd1234;
      8'hb8: entry = 13'sd1210;  8'hb9: entry = 13'sd1182;  8'hba: entry = 13'sd1156;  8'hbb: entry = 13'sd1132;
      8'hbc: entry = 13'sd1111;  8'hbd: entry = 13'sd1091;  8'hbe: entry = 13'sd1073;  8'hbf: entry = 13'sd1055;
      8'hc0: entry = 13'sd1032;  8'hc1: entry = 13'sd1003;  8'hc2: entry = 13'sd977;   8'hc3: entry = 13'sd953;
      8'hc4: entry = 13'sd932;   8'hc5: entry = 13'sd912;   8'hc6: entry = 13'sd893;   8'hc7: entry = 13'sd876;
      8'hc8: entry = 13'sd852;   8'hc9: entry = 13'sd823;   8'hca: entry = 13'sd797;   8'hcb: entry = 13'sd773;
      8'hcc: entry = 13'sd751;   8'hcd: entry = 13'sd731;   8'hce: entry = 13'sd712;   8'hcf: entry = 13'sd695;
      8'hd0: entry = 13'sd670;   8'hd1: entry = 13'sd641;   8'hd2: entry = 13'sd614;   8'hd3: entry = 13'sd590;
      8'hd4: entry = 13'sd567;   8'hd5: entry = 13'sd546;   8'hd6: entry = 13'sd527;   8'hd7: entry = 13'sd509;
      8'hd8: entry = 13'sd483;   8'hd9: entry = 13'sd453;   8'hda: entry = 13'sd425;   8'hdb: entry = 13'sd399;
      8'hdc: entry = 13'sd375;   8'hdd: entry = 13'sd353;   8'hde: entry = 13'sd332;   8'hdf: entry = 13'sd313;
      8'he0: entry = 13'sd286;   8'he1: entry = 13'sd252;   8'he2: entry = 13'sd221;   8'he3: entry = 13'sd192;
      8'he4: entry = 13'sd164;   8'he5: entry = 13'sd139;   8'he6: entry = 13'sd114;   8'he7: entry = 13'sd90;
      default: entry = 13'sd0;
    endcase
  end

  assign gumbel_o = entry + {8'd0, draw_i[4:0]};

endmodule

`default_nettype wire
