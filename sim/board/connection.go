package board

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/dendra-hw/dendra/hw/link"
)

// A connection exchanges frames with a board.
type connection struct {
	*port
	link.Transcript
	in        *bufio.Reader
	registers []uint32  // as they were after the greeting
	log       *link.Log // if not nil, it gets the reports in place of the transcript
	closed    bool
	borrowed  bool // the core is to be left empty, since what a run learns is not meant to stay

	frameBytes, frames int    // the longest frame, and how many may be unanswered
	frameSteps         uint32 // the most steps in a frame; 0 for any number
	unanswered         int
	overflowed         bool
}

const (
	// steadyMarks are more than an earlier host's farewell can leave behind.
	steadyMarks = 16
	// widestWindow fits into any system's buffer, so that writing never keeps the host from reading.
	widestWindow = 2048
	// longestAnswer keeps a babbling port from filling the memory.
	longestAnswer = 1 << 26
)

func marks() []byte { return bytes.Repeat([]byte{link.Mark}, 2*link.MarksToReset) }

// allowFor sizes the frames to the board's FIFO.
func (c *connection) allowFor(depth int) {
	window := min(max(depth, link.MinSerialDepth)-2, widestWindow)
	c.frameBytes = max(window/4, link.MaxWordBytes+link.TrailerBytes)
	c.frames = window / c.frameBytes
}

// greet resets the interface, whatever it is busy with, and stops its sensor and its divider.
func (c *connection) greet() error {
	err := c.write(marks())
	if err == nil {
		err = c.skipUntil(func(next []byte) bool { return bytes.Count(next, []byte{link.Mark}) == steadyMarks }, steadyMarks)
	}
	if err == nil {
		err = c.write(link.Seal(link.AppendWord(nil, link.Restart.Word()), 0))
	}
	if err == nil {
		err = c.skipUntil(func(next []byte) bool { return next[0] != link.Mark }, 1)
	}
	if errors.Is(err, errSilent) {
		return c.failure(`does not answer at %d baud within %v: check the port, the baud rate, and that it holds a bitstream from "dendra synth"`,
			c.Baud, c.Patience)
	} else if err != nil {
		return err
	}
	_, err = c.readFrame()
	return err
}

func (c *connection) skipUntil(found func(next []byte) bool, ahead int) error {
	for start := time.Now(); !c.overdue(start); _, _ = c.in.Discard(1) {
		if next, err := c.in.Peek(ahead); err != nil || found(next) {
			return err
		}
	}
	return errSilent
}

// Close leaves the board as after a reset, so that one with a sensor goes on by itself.
func (c *connection) Close() error {
	if c.closed {
		return nil
	}
	if c.closed = true; c.borrowed {
		c.unload()
	}
	_ = c.write(append(marks(), 0)) // a board that has gone has been reported
	return c.device.Close()
}

// exchange sends commands, and adds all their reports to the transcript.
func (c *connection) exchange(commands iter.Seq[link.Word]) error {
	var frame []byte
	var steps uint32
	for w := range inShortSteps(commands, c.frameSteps) {
		var more uint32
		if w.Code() == link.Step && c.frameSteps > 0 {
			more = w.Value()
		}
		if len(link.AppendWord(frame, w))+link.TrailerBytes > c.frameBytes || steps+more > c.frameSteps {
			if err := c.send(frame); err != nil {
				return err
			}
			frame, steps = frame[:0], 0
		}
		frame, steps = link.AppendWord(frame, w), steps+more
	}
	if err := c.send(frame); err != nil {
		return err
	}
	return c.await(0)
}

// inShortSteps cuts each Step into some of at most so many, unless that is 0.
func inShortSteps(commands iter.Seq[link.Word], most uint32) iter.Seq[link.Word] {
	return func(yield func(link.Word) bool) {
		for w := range commands {
			for ; most > 0 && w.Code() == link.Step && w.Value() > most; w -= link.Word(most) {
				if !yield(link.Step.Of(most)) {
					return
				}
			}
			if !yield(w) {
				return
			}
		}
	}
}

func (c *connection) send(words []byte) error {
	if err := c.await(c.frames - 1); err != nil {
		return err
	}
	c.unanswered++
	return c.write(link.Seal(words, 0))
}

// await reads answers until at most so many frames lack one.
func (c *connection) await(most int) error {
	for ; c.unanswered > most; c.unanswered-- {
		reports, err := c.readFrame()
		if err != nil {
			return err
		}
		if c.log != nil {
			c.log.Reports = append(c.log.Reports, reports...)
			continue
		}
		for _, w := range reports {
			if err := c.Add(w); err != nil {
				return c.failure("sent a report that makes no sense: %v", err)
			}
		}
	}
	return nil
}

func (c *connection) readFrame() ([]link.Word, error) {
	const advice = "try a lower baud rate or another cable"
	reports, trouble, err := link.ReadFrame(c.in, longestAnswer)
	switch {
	case errors.Is(err, errSilent):
		return nil, c.failure("has not answered for %v, after tick %d", c.Patience, c.Ticks)
	case errors.Is(err, link.ErrDamaged):
		return nil, c.failure("sent a frame that fails its checksum, after tick %d: %s", c.Ticks, advice)
	case err != nil:
		return nil, err
	case trouble&link.WasReset != 0:
		return nil, c.failure("was reset after tick %d", c.Ticks)
	case trouble&link.Damaged != 0:
		return nil, c.failure("got a frame that fails its checksum, after tick %d: %s", c.Ticks, advice)
	}
	c.overflowed = trouble&link.Overflowed != 0
	return reports, nil
}

// begin starts a run in a mode. The last run's ticks must have stopped.
func (c *connection) begin(mode link.Mode) error {
	c.Transcript = link.Transcript{Fabric: c.Fabric, Probe: c.Probe}
	return c.exchange(slices.Values([]link.Word{(link.Restart | mode).Word()}))
}

// read returns the registers from first to last.
func (c *connection) read(first, last link.Register) ([]uint32, error) {
	var commands []link.Word
	for r := first; r <= last; r++ {
		commands = append(commands, r.Word())
	}
	return c.ask(commands)
}

// ask sends commands, and returns the values of the registers that some of them read.
func (c *connection) ask(commands []link.Word) (values []uint32, err error) {
	c.Answers = c.Answers[:0]
	if err := c.exchange(slices.Values(commands)); err != nil {
		return nil, err
	}
	var questions int
	for _, w := range commands {
		if w.Code() == link.Read {
			questions++
		}
	}
	if len(c.Answers) != questions {
		return nil, c.failure("gave %d answers to %d questions", len(c.Answers), questions)
	}
	for _, w := range c.Answers {
		values = append(values, w.Value())
	}
	return values, nil
}

// checkTallies returns an error if the board has missed, refused or lost anything.
func (c *connection) checkTallies() error {
	if !c.overflowed {
		return nil
	}
	tallies, err := c.read(link.Missed, link.Lost)
	if err != nil {
		return err
	}
	var mishaps []string
	for i, format := range []string{
		"missed %s of its clock's ticks while it waited to report, so its time ran slow: raise the baud rate, or pool or crop the sensor",
		"refused %s of the commands and events",
		"lost %s of the bytes: try a lower baud rate or another cable",
	} {
		if amount := fmt.Sprint(tallies[i]); tallies[i] == link.MaxTally {
			mishaps = append(mishaps, fmt.Sprintf(format, amount+" or more"))
		} else if tallies[i] > 0 {
			mishaps = append(mishaps, fmt.Sprintf(format, amount))
		}
	}
	return c.failure("%s", strings.Join(mishaps, "; it "))
}
