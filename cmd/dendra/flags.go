package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A wholeFlag is an optional number in decimal: unlike with the flag package's own, 010 is not 8.
type wholeFlag struct {
	value *uint64
	most  uint64
}

func (f *wholeFlag) Type() string { return "N" }

func (f *wholeFlag) String() string {
	if f.value == nil {
		return ""
	}
	return strconv.FormatUint(*f.value, 10)
}

func (f *wholeFlag) Set(text string) error {
	value, err := strconv.ParseUint(text, 10, 64)
	if err != nil || value > f.most {
		return fmt.Errorf("give a whole number from 0 to %d", f.most)
	}
	f.value = &value
	return nil
}

func (f *wholeFlag) or(fallback uint64) uint64 {
	if f.value == nil {
		return fallback
	}
	return *f.value
}

// words returns the flag as it would be typed, if it was given.
func (f *wholeFlag) words(name string) []string {
	if f.value == nil {
		return nil
	}
	return []string{name, f.String()}
}

// A shardFlag is one of several parts of a list, counted from 1.
type shardFlag struct{ part, parts int }

func (f *shardFlag) Type() string   { return "I/N" }
func (f *shardFlag) String() string { return fmt.Sprintf("%d/%d", f.part, f.parts) }

func (f *shardFlag) Set(text string) error {
	first, second, _ := strings.Cut(text, "/")
	part, partErr := strconv.Atoi(first)
	parts, partsErr := strconv.Atoi(second)
	if partErr != nil || partsErr != nil || part < 1 || part > parts {
		return errors.New("give I/N with I from 1 to N, such as 1/4")
	}
	f.part, f.parts = part, parts
	return nil
}

func (f *shardFlag) takes(item int) bool { return item%f.parts == f.part-1 }
