package link

// A Signal is a port that some interface has.
type Signal uint8

// The signals.
const (
	Clock Signal = iota
	Reset

	CommandData
	CommandValid
	CommandReady
	ReportData
	ReportLast
	ReportValid
	ReportReady

	SpikeAddress
	SpikeRequest
	SpikeAcknowledge
	TickRequest
	TickAcknowledge

	BusSelect
	BusEnable
	BusWrite
	BusAddress
	BusWriteData
	BusReadData
	BusReady
	BusError
	Interrupt

	Receive
	Transmit

	SensorAddress
	SensorRequest     // or, on a stream, valid
	SensorAcknowledge // or ready

	Overflow
	Detect
	DetectEach

	FlashSelect
	FlashClock
	FlashOut
	FlashIn
	FlashSpare

	// Signals is the number of signals.
	Signals
)

// A Port is a port of an interface's top module.
type Port struct {
	Signal  Signal
	Name    string
	Input   bool
	Bits    int
	Idle    string // what an input is tied to if nothing drives it: a constant, or an output port
	Comment string
}

// IsVector reports whether the port is declared with a range, which an address is even if it has one bit.
func (p Port) IsVector() bool {
	return p.Bits > 1 || p.Signal == SpikeAddress || p.Signal == SensorAddress || p.Signal == DetectEach
}

func input(s Signal, name string, bits int, idle, comment string) Port {
	return Port{s, name, true, bits, idle, comment}
}

func output(s Signal, name string, bits int, comment string) Port {
	return Port{s, name, false, bits, "", comment}
}

const low, high, zeros = "1'b0", "1'b1", "0"

// Ports returns the ports of the interface's top module, in order.
func (c Config) Ports() []Port {
	ports := []Port{input(Clock, "clk_i", 1, "", ""), input(Reset, "rst_i", 1, low, "synchronous; one edge resets everything")}
	ports = append(ports, c.hostPorts()...)
	ports = append(ports, c.sensorPorts()...)
	if c.Stretch > 0 {
		ports = append(ports, output(Detect, "detect_o", 1, "some output has spiked lately"))
	}
	if c.Stretch > 0 && c.Core == nil {
		ports = append(ports, output(DetectEach, "detect_each_o", max(1, c.Fabric.Outputs), "the same for each output"))
	}
	if c.Core != nil && c.Core.Flash {
		ports = append(ports,
			output(FlashSelect, "flash_select_o", 1, "high selects the SPI flash, so invert it for /CS"),
			output(FlashClock, "flash_clock_o", 1, ""),
			output(FlashOut, "flash_data_o", 1, ""),
			input(FlashIn, "flash_data_i", 1, high, ""),
			output(FlashSpare, "flash_spare_o", 2, "high, for /WP and /HOLD"))
	}
	return append(ports, output(Overflow, "overflow_o", 1, "something was missed, refused or lost since the reset"))
}

func (c Config) hostPorts() []Port {
	switch c.Kind {
	case AXIS:
		return []Port{
			input(CommandData, "s_axis_tdata_i", 32, zeros, "commands"),
			input(CommandValid, "s_axis_tvalid_i", 1, low, ""),
			output(CommandReady, "s_axis_tready_o", 1, ""),
			output(ReportData, "m_axis_tdata_o", 32, "reports"),
			output(ReportLast, "m_axis_tlast_o", 1, "with each SYNC"),
			output(ReportValid, "m_axis_tvalid_o", 1, ""),
			input(ReportReady, "m_axis_tready_i", 1, high, ""),
		}
	case APB:
		return []Port{
			input(BusSelect, "psel_i", 1, low, ""),
			input(BusEnable, "penable_i", 1, low, ""),
			input(BusWrite, "pwrite_i", 1, low, ""),
			input(BusAddress, "paddr_i", BusAddressBits, zeros, "in bytes"),
			input(BusWriteData, "pwdata_i", 32, zeros, ""),
			output(BusReadData, "prdata_o", 32, ""),
			output(BusReady, "pready_o", 1, "always high"),
			output(BusError, "pslverr_o", 1, ""),
			output(Interrupt, "irq_o", 1, "high while an enabled bit of STATUS is set"),
		}
	case UART:
		return []Port{input(Receive, "rx_i", 1, high, "from the host; asynchronous"), output(Transmit, "tx_o", 1, "to the host")}
	}
	ports := []Port{
		output(SpikeAddress, "aer_address_o", IndexBits(c.Fabric.Outputs), "the output that spiked"),
		output(SpikeRequest, "aer_req_o", 1, ""),
		input(SpikeAcknowledge, "aer_ack_i", 1, "aer_req_o", "asynchronous"),
	}
	if c.Ticks == HostTicks {
		ports = append(ports,
			input(TickRequest, "tick_req_i", 1, c.rest(), "asynchronous; takes one step"),
			output(TickAcknowledge, "tick_ack_o", 1, "its spikes have all been sent"))
	}
	return ports
}

func (c Config) sensorPorts() []Port {
	sensor := c.AddressMap()
	if sensor == nil {
		return nil
	}
	if c.Kind == AXIS {
		return []Port{
			input(SensorAddress, "sensor_tdata_i", (sensor.AddressWidth()+7)/8*8, zeros, "a sensor's addresses"),
			input(SensorRequest, "sensor_tvalid_i", 1, low, ""),
			output(SensorAcknowledge, "sensor_tready_o", 1, ""),
		}
	}
	return []Port{
		input(SensorAddress, "sensor_address_i", sensor.AddressWidth(), zeros, "steady from request to acknowledgement"),
		input(SensorRequest, "sensor_req_i", 1, c.rest(), "asynchronous"),
		output(SensorAcknowledge, "sensor_ack_o", 1, ""),
	}
}

func (c Config) rest() string {
	if c.ActiveLow {
		return high
	}
	return low
}
