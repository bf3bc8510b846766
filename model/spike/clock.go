package spike

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"unicode"
)

// A TimeUnit says what the times in a spike file count. It serves as a command-line flag.
type TimeUnit string

// The units that times may have. The empty unit is an unknown one.
const (
	InTicks        TimeUnit = "tick"
	InSeconds      TimeUnit = "s"
	InMilliseconds TimeUnit = "ms"
	InMicroseconds TimeUnit = "us"
	InNanoseconds  TimeUnit = "ns"
)

var powers = map[TimeUnit]Unit{InSeconds: Second, InMilliseconds: Millisecond, InMicroseconds: Microsecond, InNanoseconds: Nanosecond}

var unitNames = map[string]TimeUnit{
	"tick": InTicks, "ticks": InTicks, "s": InSeconds, "ms": InMilliseconds,
	"us": InMicroseconds, "µs": InMicroseconds, "μs": InMicroseconds, "ns": InNanoseconds,
}

// Set reads a unit's name.
func (u *TimeUnit) Set(name string) error {
	unit, ok := unitNames[strings.ToLower(name)]
	if !ok {
		return errors.New("give s, ms, us, ns or tick")
	}
	*u = unit
	return nil
}

func (u *TimeUnit) String() string { return string(*u) }

// Type names the flag's value in help texts.
func (u *TimeUnit) Type() string { return "UNIT" }

// ParsePeriod reads a number and a unit, such as 0.1ms, that make a whole, positive number of picoseconds.
func ParsePeriod(text string) (Period, bool) {
	number := strings.TrimRightFunc(text, unicode.IsLetter)
	unit, known := powers[unitNames[text[len(number):]]]
	picoseconds, exact, err := Period(1).Count(strings.TrimSpace(number), unit)
	return Period(picoseconds), known && err == nil && exact && picoseconds > 0
}

// Period returns the length of the unit.
func (u Unit) Period() Period { return Period(tens[u]) }

var tens = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12}

// A clock turns a file's times into ticks. A time belongs to the tick that contains it.
type clock struct {
	name       string // of the times, for messages
	step, tick Period // the lengths of the file's unit, and of a tick
	unit       Unit   // the step, where times are decimals
	whole      bool   // the times count ticks
}

func (c *clock) fault(time string, err error) *fault {
	switch {
	case errors.Is(err, ErrRange):
		return &fault{
			fmt.Sprintf("%s %s lies past the longest run, %d ticks", c.name, time, int64(MaxTicks)),
			"count time from the start of the recording, and check its unit",
		}
	case err != nil:
		return &fault{fmt.Sprintf("%s %q %v", c.name, time, err), "write a plain number, counted from 0"}
	}
	return &fault{fmt.Sprintf("tick %s is not a whole number", time), "if these are times, name them time_s, time_ms or time_us"}
}

func (c *clock) ofInteger(time int64) (int64, *fault) {
	tick := uint64(time)
	if time < 0 {
		return 0, c.fault(fmt.Sprint(time), ErrNegative)
	}
	if c.step != c.tick {
		high, low := bits.Mul64(tick, uint64(c.step))
		if tick = MaxTicks; high < uint64(c.tick) {
			tick, _ = bits.Div64(high, low, uint64(c.tick))
		}
	}
	if tick >= MaxTicks {
		return 0, c.fault(fmt.Sprint(time), ErrRange)
	}
	return int64(tick), nil
}

// ofIntegers converts times to ticks in place, and returns those before the first bad one.
func (c *clock) ofIntegers(times []int64) (ticks []int64, bad *fault) {
	areTicks := c.step == c.tick
	for i, time := range times {
		if areTicks && uint64(time) < MaxTicks {
			continue
		}
		if times[i], bad = c.ofInteger(time); bad != nil {
			return times[:i], bad
		}
	}
	return times, nil
}

func (c *clock) ofDecimal(time string) (int64, *fault) {
	if picoseconds, ok := shortDecimal(time, c.unit); ok && picoseconds/int64(c.tick) < MaxTicks {
		return picoseconds / int64(c.tick), nil
	}
	tick, exact, err := c.tick.Count(time, c.unit)
	if tick >= MaxTicks {
		err = ErrRange
	}
	if err != nil || c.whole && !exact {
		return 0, c.fault(time, err)
	}
	return tick, nil
}

// shortDecimal reads the usual time, plain digits that make a whole number of picoseconds, faster than Count does.
func shortDecimal(text string, unit Unit) (picoseconds int64, ok bool) {
	const mostDigits = 18
	digits, decimals, pointed := 0, 0, false
	for _, c := range []byte(text) {
		switch {
		case c-'0' <= 9:
			picoseconds, digits = 10*picoseconds+int64(c-'0'), digits+1
		case c == '.' && !pointed:
			pointed, decimals = true, len(text)-1-digits
		default:
			return 0, false
		}
	}
	zeros := int(unit) - decimals
	if digits == 0 || zeros < 0 || digits+zeros > mostDigits {
		return 0, false
	}
	return picoseconds * tens[zeros], true
}

// A slack is how far below the start of a tick a floating-point time may lie and still be meant as that start:
// 0.009 has no binary form, and is stored as 0.00899999999999999932.
type slack struct{ relative, mostTicks float64 }

var (
	singleSlack = slack{0x1p-23, 0.5}
	doubleSlack = slack{0x1p-40, 1e-3} // enough for the sum of some thousand steps
)

// ofFloats converts times to ticks, and returns those before the first bad one.
func (c *clock) ofFloats(ticks []int64, times []float64, s slack) (_ []int64, bad *fault) {
	step, tick, whole := float64(c.step), float64(c.tick), c.whole
	for i, time := range times {
		count := time * step / tick
		if next := math.Ceil(count); next-count <= count*s.relative && next-count <= s.mostTicks {
			count = next
		}
		if time >= 0 && count < MaxTicks && !whole {
			ticks[i] = int64(count)
		} else if ticks[i], bad = c.ofOtherFloat(time); bad != nil {
			return ticks[:i], bad
		}
	}
	return ticks, nil
}

// ofOtherFloat takes a time that counts ticks, or one that is bad.
func (c *clock) ofOtherFloat(time float64) (int64, *fault) {
	switch {
	case math.IsNaN(time):
		return 0, c.fault("NaN", ErrSyntax)
	case time < 0:
		return 0, c.fault(fmt.Sprint(time), ErrNegative)
	case time >= MaxTicks || !c.whole:
		return 0, c.fault(fmt.Sprint(time), ErrRange)
	case time != math.Trunc(time):
		return 0, c.fault(fmt.Sprint(time), nil)
	}
	return c.ofInteger(int64(time))
}
