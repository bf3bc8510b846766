package model

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/dendra-hw/dendra/model/spike"
)

const millisecond spike.Period = 1e9

var units = map[string]spike.Unit{
	"s": spike.Second, "ms": spike.Millisecond, "ns": spike.Nanosecond,
	"us": spike.Microsecond, "\u00b5s": spike.Microsecond, "\u03bcs": spike.Microsecond, // micro sign, Greek mu
}

const unitsFix = "write a number and one of the units s, ms, us and ns, such as 5ms"

func (d Duration) split() (number, unit string) {
	text := strings.TrimSpace(string(d))
	number = strings.TrimRightFunc(text, unicode.IsLetter)
	return strings.TrimSpace(number), text[len(number):]
}

// period returns the length of a tick, or 0 after a mistake.
func (e *elaborator) period(d Duration, at place) spike.Period {
	if d == "" {
		return millisecond
	}
	number, unitName := d.split()
	unit, known := units[unitName]
	picoseconds, exact, err := spike.Period(1).Count(number, unit)
	switch {
	case err != nil:
		e.fail(at, fmt.Sprintf("tick %q %v", d, err), unitsFix)
	case !known:
		e.fail(at, fmt.Sprintf("tick %q needs a known unit", d), unitsFix)
	case !exact || picoseconds == 0:
		e.fail(at, fmt.Sprintf("tick %q is not a whole, positive number of picoseconds", d), "round it")
	default:
		return spike.Period(picoseconds)
	}
	return 0
}

// ticks converts the duration under a key of owner. Fallback stands in if it is absent or wrong.
func (e *elaborator) ticks(d Duration, fallback int32, owner place, key string) int32 {
	if d == "" {
		if fallback > MaxDuration {
			e.fail(owner, fmt.Sprintf("the default %s is more than %d ticks of %v", key, MaxDuration, e.Tick),
				fmt.Sprintf(`give %q here or under "defaults", or make the tick longer`, key))
		}
		return fallback
	}
	ticks, what, fix := d.ticks(e.Tick)
	if what != "" {
		e.fail(owner.key(key), fmt.Sprintf("%s %q %s", key, d, what), fix)
	}
	return ticks
}

// In returns a duration in ticks of a given length, by the rules of the network file.
func (d Duration) In(tick spike.Period) (int, error) {
	ticks, what, fix := d.ticks(tick)
	if what != "" {
		return 0, fmt.Errorf("%q %s: %s", d, what, fix)
	}
	return int(ticks), nil
}

// ticks converts a duration. After a mistake it returns 1, with words for what is wrong and for the fix.
func (d Duration) ticks(tick spike.Period) (ticks int32, what, fix string) {
	number, unitName := d.split()
	unit, known := units[unitName]
	period := tick
	if unitName == "" {
		period = 1
	} else if period == 0 {
		return 1, "", "" // the tick's own mistake has been reported
	}
	count, exact, err := period.Count(number, unit)
	switch {
	case unitName != "" && !known && !errors.Is(err, spike.ErrSyntax):
		return 1, "has an unknown unit", unitsFix
	case errors.Is(err, spike.ErrRange) || count > MaxDuration:
		return 1, fmt.Sprintf("is more than %d ticks", MaxDuration), "shorten it, or make the tick longer"
	case err != nil:
		return 1, err.Error(), unitsFix + ", or a whole number of ticks"
	case !exact && unitName == "":
		return 1, "is not a whole number of ticks", fmt.Sprintf("add a unit, such as %sms", number)
	case count == 0:
		return 1, "is less than one tick", fmt.Sprintf("the shortest is 1 tick, %v", tick)
	case !exact:
		return 1, fmt.Sprintf("is no multiple of the tick, %v", tick), fmt.Sprintf("the nearest are %s and %s", tick.Times(count), tick.Times(count+1))
	}
	return int32(count), "", ""
}

// settings are the values that absent keys take.
type settings struct {
	delay, pulse, plateau, refractory int32
	statedRefractory                  int32 // 1 unless the file gives one, for somas that have no default of their own
	retrigger, spread                 bool
}

func (e *elaborator) settings(d Defaults) settings {
	ticks := func(given Duration, key string, builtIn spike.Period) int32 {
		if given == "" && e.Tick > 0 {
			return int32(min((builtIn-1)/e.Tick, MaxDuration) + 1) // rounds up; too long is refused where it is used
		}
		return e.ticks(given, 1, place{d.at, "defaults"}, key)
	}
	s := settings{
		statedRefractory: 1,
		delay:            ticks(d.Delay, "delay", e.Tick),
		pulse:            ticks(d.Pulse, "pulse", 5*millisecond),
		plateau:          ticks(d.Plateau, "plateau", 100*millisecond),
		refractory:       ticks(d.Refractory, "refractory", 5*millisecond),
		retrigger:        valueOr(d.Retrigger, true),
		spread:           valueOr(d.Spread, false),
	}
	if d.Refractory != "" {
		s.statedRefractory = s.refractory
	}
	return s
}

// inTicks converts a time constant, which need not be a whole number of ticks.
func (e *elaborator) inTicks(tau Duration, at place, key string) float64 {
	number, unitName := tau.split()
	ticks, err := parseReal(number)
	unit, known := units[unitName]
	switch {
	case err != nil || !known && unitName != "":
		e.fail(at.key(key), fmt.Sprintf("%s %q is not a time", key, tau), unitsFix+", or a number of ticks")
	case ticks <= 0:
		e.fail(at.key(key), key+" must be above zero", "leave it out for none")
	case known && e.Tick > 0:
		return ticks * math.Pow10(int(unit)) / float64(e.Tick)
	case !known && ticks < 1:
		e.fail(at.key(key), fmt.Sprintf("%s %q has no unit, and would be less than a tick", key, tau), fmt.Sprintf("write %ss if it is in seconds", number))
	default:
		return ticks
	}
	return 1
}
