package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/synth"
)

const pinsExtension = ".pcf"

// coreClockHz is what a core runs at on a board whose oscillator is slower.
const coreClockHz = 24_000_000

func (s *synthesis) forBoard() error {
	top, err := s.boardTop()
	if err != nil {
		return err
	}
	offered, err := top.Survey(s.cmd.Context())
	if err != nil {
		return err
	}
	r := &s.report
	r.Top, r.Target, r.ClockMHz, r.Pins = top.Top, fmt.Sprintf("%s (iCE40 %s, %s)", s.board, strings.ToUpper(top.Device), top.Package), top.MHz(), top.Pins
	size := estimate(s.network)
	if r.image = s.network.Image; r.image != nil && r.image.RAMBits() > offered.RAMBits() {
		r.Failure, r.Estimated, r.OfferedBits = tooLarge, true, offered.RAMBits()
		return nil
	}
	if synth.Hopeless(size, offered) {
		offered.Cells.Used, offered.RAM.Used = size.Cells, size.RAMBlocks
		r.Cells, r.RAM, r.Estimated = &offered.Cells, &offered.RAM, true
		r.tooLarge(size)
		return nil
	}
	build, err := top.Build(s.cmd.Context(), offered, func(stage string) { s.cmd.PrintErrln(stage) })
	crowded := errors.Is(err, synth.ErrCrowded)
	if err != nil && !crowded {
		return err
	}
	r.Cells, r.RAM, r.MaxMHz = &build.Cells, &build.RAM, build.MHz
	if top.UltraPlus {
		r.SPRAM, r.DSP = &build.SPRAM, &build.DSP
	}
	r.SlowestPath = synth.Through(build.CriticalPath, s.verilog.Instances)
	switch {
	case crowded || !build.Fits():
		r.tooLarge(size)
	case build.Bitstream == nil:
		r.Failure = tooSlow
	default:
		bitstream := rtl.File{Name: s.top + ".bin", Text: build.Bitstream}
		r.Bitstream = filepath.Join(s.output, bitstream.Name)
		return s.save(build.Netlist, []rtl.File{{Name: top.Top + pinsExtension, Text: top.PCF()}}, bitstream)
	}
	return nil
}

func (s *synthesis) boardTop() (*synth.BoardTop, error) {
	board, err := s.readBoard()
	if err != nil {
		return nil, err
	}
	s.link.kind = cmp.Or(s.link.kind, string(link.UART))
	clockHz := board.ClockHz
	if s.network.Image != nil && clockHz < coreClockHz && board.CanMake(coreClockHz) {
		clockHz = coreClockHz
	}
	if !s.cmd.Flags().Changed("flash") {
		s.link.flash = board.HasFlash()
	}
	if err := s.generate(clockHz); err != nil {
		return nil, err
	}
	top, err := board.Wrap(s.block, s.top+"__board")
	if errors.Is(err, synth.ErrClock) {
		return nil, fmt.Errorf(`--clock: %w; for another oscillator, give --pins a file with "set_frequency clk_i MHZ" and its pin`, err)
	} else if err != nil {
		return nil, err
	}
	s.verilog.Modules = top.Files
	return top, s.checkFolder(top.Top+pinsExtension, s.top+".bin")
}

// readBoard reads a board's file or, if there is none of that name, a built-in board, and adds the user's pins.
func (s *synthesis) readBoard() (*synth.Board, error) {
	text, builtIn := synth.BuiltInBoard(strings.ToLower(s.board))
	info, err := os.Stat(s.board)
	switch {
	case builtIn && (err != nil || info.IsDir()):
	case err != nil:
		return nil, fmt.Errorf("--board: there is no board or file %q: %s", s.board,
			diag.Suggest(s.board, slices.Values(synth.BoardNames()), "choose "+strings.Join(synth.BoardNames(), ", ")+" or a board file"))
	default:
		if text, err = readFlagFile("board", s.board); err != nil {
			return nil, err
		}
	}
	board, err := synth.ReadBoard(text, s.board)
	if err != nil || s.pins == "" {
		return board, err
	}
	if text, err = readFlagFile("pins", s.pins); err != nil {
		return nil, err
	}
	return board.With(text, s.pins)
}
