package link

import "github.com/dendra-hw/dendra/hw/core"

// Load returns the commands that load the network's image. A restart must follow before a spike or a step.
// If no divider makes the network's tick, only a host can take its steps.
func (c Config) Load(image *core.Image) []Word { return c.AppendLoad(nil, image) }

// AppendLoad appends those commands, and leaves room for the few that follow.
func (c Config) AppendLoad(before []Word, image *core.Image) []Word {
	most := len(before) + 4*LabelDepth
	for _, t := range image.Tables {
		most += 1 + t.Len()*Parts(int(t.Width))
	}
	words := append(make([]Word, 0, most), before...)
	words = append(words, Unload()...)
	for number, t := range image.Tables {
		words = AppendStores(words, uint8(number), t)
	}
	period, _ := c.Period()
	words = append(words, Table.Of(Label))
	for _, value := range []uint64{c.Fabric.Fingerprint, c.Fabric.Fingerprint >> valueBits, uint64(period), uint64(period) >> valueBits, uint64(image.Inputs)} {
		words = append(words, Store.Of(uint32(value&MaxValue)))
	}
	return words
}

// Unload returns the commands after which a core holds no network. They also begin a load.
func Unload() []Word { return []Word{Table.Of(Label), Store.Of(0)} }

// AppendStores appends the commands that write a table's records.
func AppendStores(words []Word, number uint8, t core.Table) []Word {
	if t.Len() > 0 {
		words = append(words, Table.Of(uint32(number)))
	}
	if t.Width <= valueBits {
		for _, record := range t.Words {
			words = append(words, Store.Of(uint32(record&MaxValue)))
		}
		return words
	}
	for index := range t.Len() {
		record, begun := t.At(index), false
		for part := int32(Parts(int(t.Width))) - 1; part > 0; part-- {
			if value := record.Bits(part*valueBits, valueBits); value != 0 || begun {
				words, begun = append(words, Put.Of(uint32(value))), true
			}
		}
		words = append(words, Store.Of(uint32(record.Bits(0, valueBits))))
	}
	return words
}

// A Field is some bits of each record of a table.
type Field struct{ At, Bits int32 }

func (f Field) parts() (first, last int32) {
	return f.At / valueBits, (f.At + max(f.Bits, 1) - 1) / valueBits
}

// Words returns how many reports carry the field of one record.
func (f Field) Words() int {
	first, last := f.parts()
	return int(last - first + 1)
}

// AppendFetches appends the commands that read the field of some records.
func (f Field) AppendFetches(words []Word, table uint8, indices []int32) []Word {
	words = append(words, Table.Of(uint32(table)))
	first, last := f.parts()
	var next int32
	for _, index := range indices {
		if index != next {
			words = append(words, Seek.Of(uint32(index)))
		}
		for part := first; part <= last; part++ {
			words = append(words, Fetch.Of(uint32(2*part+core.Bit(part == last))))
		}
		next = index + 1
	}
	return words
}

// Fill sets the field of a record, and the bits that share its words, from their reports.
func (f Field) Fill(record core.Record, reports []Word) {
	for i, w := range reports {
		at := (f.At/valueBits + int32(i)) * valueBits
		record.SetBits(at, min(valueBits, int32(64*len(record))-at), uint64(w.Value()))
	}
}
