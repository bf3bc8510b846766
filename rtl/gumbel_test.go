package rtl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
)

const everyDraw = `module bench;
  integer draw;
  wire signed [12:0] variate;
  dendra__gumbel table_of (.draw_i(draw[15:0]), .gumbel_o(variate));
  initial for (draw = 0; draw < 65536; draw = draw + 1) #1 $display("%0d", variate);
endmodule
`

// No run of a network could visit the tails often enough to find a wrong entry there.
func TestTheGumbelCellEqualsTheModelForEveryDraw(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "bench.v"), []byte(rtl.LibraryFile("gumbel", ".v")+everyDraw), 0o666))
	_, err := tool.Run(t.Context(), dir, "iverilog", "-g2005", "-o", "bench", "bench.v")
	require.NoError(t, err)
	output, err := tool.Run(t.Context(), dir, "vvp", "bench")
	require.NoError(t, err)
	lines := strings.Fields(output)
	require.Len(t, lines, noise.Certain)
	for draw, line := range lines {
		require.Equal(t, fmt.Sprint(noise.Gumbel(int32(draw))), line, "draw %d", draw)
	}
}
