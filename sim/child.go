package sim

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"time"

	"github.com/dendra-hw/dendra/internal/tool"
)

// A child is a running simulator.
type child struct {
	name   string
	builds scratchBuilds
	built  string // the file that it runs

	ctx      context.Context
	process  *exec.Cmd
	stop     context.CancelCauseFunc
	input    io.Writer
	output   *bufio.Reader
	messages tool.Tail
}

func (c *child) launch(ctx context.Context, dir string, program []string) error {
	c.ctx, c.stop = context.WithCancelCause(ctx)
	c.process = tool.Command(c.ctx, dir, program[0], program[1:]...)
	c.process.Stderr, c.built = &c.messages, program[len(program)-1]
	input, inputErr := c.process.StdinPipe()
	output, outputErr := c.process.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr, c.process.Start()); err != nil {
		evict(c.built)
		return errors.Join(&ToolError{Tool: c.name, Cause: "did not start: " + err.Error()}, c.Close())
	}
	c.input, c.output = input, bufio.NewReaderSize(output, 1<<16)
	return nil
}

// Close ends the simulator. It has answered for everything, so how it ends does not matter.
func (c *child) Close() error {
	c.stop(nil)
	_ = c.process.Wait()
	return c.builds.remove()
}

// converse sends a request while receive reads, since the simulator may answer before it has read everything. It
// returns the time that the simulator gives, or else its own.
func (c *child) converse(request []byte, receive func() (time.Duration, error)) (time.Duration, error) {
	watch, err := tool.Watch(c.name, c.stop)
	if err != nil {
		return 0, err
	}
	defer watch.Stop()
	start, written := time.Now(), make(chan struct{})
	go func() {
		_, _ = c.input.Write(request) // if this fails, so does reading
		close(written)
	}()
	elapsed, err := receive()
	if _, failed := errors.AsType[*ToolError](err); failed && c.ctx.Err() == nil {
		evict(c.built)
	}
	if err != nil {
		c.stop(err)
	}
	<-written
	return cmp.Or(elapsed, time.Since(start)), err
}

// nextAnswer returns what follows the next marker, and keeps all else as messages.
func (c *child) nextAnswer() (answer []byte, alive bool) {
	for {
		line, err := c.output.ReadSlice('\n')
		message, answer, isAnswer := bytes.Cut(line, []byte(marker))
		_, _ = c.messages.Write(message)
		if alive = err == nil || errors.Is(err, bufio.ErrBufferFull); isAnswer || !alive {
			return answer, alive
		}
	}
}
