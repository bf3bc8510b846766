package nir

// A Reset is what a spike did to the potential in training, which a file does not say.
type Reset string

// The resets. The zero value is Zero.
const (
	Zero Reset = "zero" // the potential becomes v_reset, as NIR defines it
	// Subtract is Wary where a node leaks, as snnTorch exports no other, and Plain in an IF node.
	Subtract Reset = "subtract"
	Plain    Reset = "subtract-plain" // the threshold is taken off at once
	Late     Reset = "subtract-late"  // it is taken off in the next step, after the leak: snnTorch with reset_delay
	// Wary is Plain, but a potential that a step leaves above the threshold needs twice that in the next:
	// snnTorch without reset_delay.
	Wary Reset = "subtract-wary"
)

// In returns what a reset means in a group.
func (r Reset) In(g *Group) Reset {
	switch {
	case r == "" || !g.Fires():
		return Zero
	case r == Subtract && g.Kind == "IF":
		return Plain
	case r == Subtract:
		return Wary
	}
	return r
}
