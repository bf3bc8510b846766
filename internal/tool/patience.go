package tool

import (
	"fmt"
	"math"
	"os"
	"time"
)

const (
	patienceVariable = "DENDRA_TOOL_TIMEOUT"
	defaultPatience  = time.Hour
)

// Watch calls end with an Error if a program takes longer over one job than any should. The caller stops the timer
// when the job is done.
func Watch(name string, end func(error)) (*time.Timer, error) {
	patience := defaultPatience
	if text := os.Getenv(patienceVariable); text != "" {
		var err error
		if patience, err = time.ParseDuration(text); err != nil || patience < 0 {
			return nil, fmt.Errorf("%s cannot be %q: give a time such as 90s or 2h, or 0 for no limit", patienceVariable, text)
		} else if patience == 0 {
			patience = math.MaxInt64
		}
	}
	return time.AfterFunc(patience, func() {
		end(&Error{Tool: name, Cause: fmt.Sprintf("has not finished in %v, and was ended: %s sets that time", patience, patienceVariable)})
	}), nil
}
