package sim

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/link"
)

// Describe returns what an interface is to know of a design. Its fingerprint goes by the network without its seed,
// so that a board is recognised however its bitstream was optimised.
func Describe(c *compiler.Compiled) link.Fabric {
	network := *c.Network
	network.Seed, network.Coding = 0, nil
	if network.Memory != nil {
		network.Nodes = nil // they follow from its geometry, and are many
	}
	encoded, _ := network.MarshalMsg(nil) // appending to memory cannot fail
	sum := sha256.Sum256(encoded)
	fabric := link.Fabric{
		Inputs: len(network.Inputs), Outputs: len(network.Outputs), Seed: c.Seed(),
		Fingerprint: binary.BigEndian.Uint64(sum[:]) >> 16 &^ link.Learns, Tick: network.Tick,
		State: link.Probe{Segments: Job{Compiled: c}.segments(), Somas: len(network.Membranes)},
	}
	if network.Learns() {
		fabric.Fingerprint |= link.Learns
	}
	if c.Image == nil {
		fabric.Latency = int(c.Design.Latency)
	}
	if network.Sensor != nil && network.Sensor.HasAddress() {
		fabric.Sensor = network.Sensor
	}
	return fabric
}

// DefaultLink returns the usual settings for an interface around a design's fabric or core.
func DefaultLink(kind link.Kind, c *compiler.Compiled) link.Config {
	config := link.Default(kind, Describe(c))
	if c.Image != nil {
		config.Core = &link.Core{Shape: c.Image.Shape, Tables: c.Image.Tables}
	}
	return config
}
