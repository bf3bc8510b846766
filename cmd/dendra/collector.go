package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, and so takes no memory. It keeps collections of a small heap far apart.
var ballast []byte

// tuneCollector lets the heap grow less between collections than Go would. A large network is a few huge arrays without
// pointers: they cost the collector nothing to mark, but doubling them costs gigabytes.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, 32<<20)
		debug.SetGCPercent(30)
	}
}
