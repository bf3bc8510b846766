package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
)

// boardFlags say where the back end "board" is.
type boardFlags struct {
	port  string
	baud  wholeFlag
	force bool
}

func (f *boardFlags) register(cmd *cobra.Command) {
	f.baud.most = math.MaxInt32
	cmd.Flags().StringVar(&f.port, "port", "", "the board's serial `DEVICE`, such as /dev/ttyUSB1 or COM4; implies --on board")
	cmd.Flags().Var(&f.baud, "baud", fmt.Sprintf("the rate that the board's bitstream was made for (default %d)", link.DefaultBaud))
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the network in a board's core even if what it has learned there is lost")
	if cmd.Flags().Lookup("timeout") == nil {
		cmd.Flags().Duration("timeout", board.DefaultPatience, "give up on a board after this long a silence; 0 for no limit")
	}
}

// boardAt returns the board on a port, with the command's --baud and --timeout if it has them.
func boardAt(cmd *cobra.Command, port string) board.Board {
	b, flags := board.Board{Port: port, Baud: link.DefaultBaud}, cmd.Flags()
	if flags.Changed("baud") {
		b.Baud, _ = strconv.Atoi(flags.Lookup("baud").Value.String()) // the flag has checked it
	}
	if patience, _ := flags.GetDuration("timeout"); flags.Changed("timeout") {
		b.Patience = cmp.Or(patience, -1)
	}
	return b
}

func isBoard(b sim.Backend) bool {
	_, is := b.(board.Board)
	return is
}

// backends looks up back ends, of which the board is one if the command has its flags.
func (f *boardFlags) backends(cmd *cobra.Command, names []string) ([]sim.Backend, error) {
	flags := cmd.Flags()
	if flags.Lookup("port") == nil {
		return backendsNamed(names)
	}
	b := boardAt(cmd, f.port)
	b.Force = f.force
	if f.port != "" && !flags.Changed("on") {
		names = []string{b.Name()}
	}
	backends, err := backendsNamed(names, b)
	switch chosen := slices.ContainsFunc(backends, isBoard); {
	case err != nil:
	case chosen && f.port == "":
		err = errors.New("--on board needs --port, the board's serial device")
	case !chosen && (f.port != "" || f.baud.value != nil || f.force):
		err = errors.New("--port, --baud and --force need --on board")
	case b.Baud == 0:
		err = errors.New("--baud cannot be 0")
	}
	return backends, err
}

// words returns the flags as they would be typed.
func (f *boardFlags) words() []string {
	return append([]string{"--port", f.port}, f.baud.words("--baud")...)
}
