package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const tapBytes, columnBytes = 8, 8

// A queue is the rows that wait to be added in a column: the last column's carries, or the taps.
type queue struct {
	length, cursor Register
	stride         int
	rowAt          func(Mem) operand
}

// take calls use for n rows at a time, for as long as there are so many.
func (q queue) take(n int, use func(rows []operand)) {
	takeWhile(q.length, uint8(n), func() {
		rows := make([]operand, n)
		for i := range rows {
			rows[i] = q.rowAt(Mem{Base: q.cursor, Disp: i * q.stride})
		}
		use(rows)
		ADDQ(U32(n*q.stride), q.cursor)
	})
}

// addTo adds all rows of the queue to sum, and hands each row of carries to carry.
func (q queue) addTo(sum row, carry func(operand)) {
	q.take(2, func(rows []operand) { carry(fullAdd(sum, rows[0], rows[1])) })
	q.take(1, func(rows []operand) {
		carry(func(i int) VecVirtual {
			a, both := rows[0](i), isa.next()
			isa.and(a, sum[i], both)
			isa.xor(a, sum[i], sum[i])
			return both
		})
	})
}

// fullAdd adds two rows to sum, and yields the carries.
func fullAdd(sum row, first, second operand) operand {
	return func(i int) VecVirtual { return isa.fullAdd(sum[i], first(i), second(i)) }
}

// addAligned takes the pairs of taps that neither shift nor invert, which come first in a column.
func (q queue) addAligned(memory Register, sum row, carry func(operand)) {
	loop, done, second := newLabel("aligned"), newLabel("done"), Mem{Base: q.cursor, Disp: tapBytes}
	Label(loop)
	CMPL(q.length, U8(2))
	JL(LabelRef(done))
	CMPW(second.Offset(4), U8(0))
	JNE(LabelRef(done))
	carry(fullAdd(sum, alignedTap(memory, Mem{Base: q.cursor}), alignedTap(memory, second)))
	ADDQ(U8(2*tapBytes), q.cursor)
	SUBL(U8(2), q.length)
	JMP(LabelRef(loop))
	Label(done)
}

// count generates a counter. Shifted taps leave too few registers for it to keep its last carries in them.
func count(name string, readTap tapReader, aligned bool) {
	TEXT(name, NOSPLIT, "func(out, within, also, memory *uint64, taps, columns *byte, places int, scratch *byte) bool")
	Pragma("noescape")
	memory, column, places, scratch := pointer("memory"), Mem{Base: pointer("columns")}, pointer("places"), pointer("scratch")
	taps := queue{GP32(), pointer("taps"), tapBytes, func(tap Mem) operand { return readTap(memory, tap) }}
	carries := queue{GP32(), GP64(), rowBytes, rowAt}
	sum, reached, made, write := newRow(), newRow(), GP32(), GP64()

	addColumn := func(carry func(operand)) {
		for _, v := range sum {
			VPBROADCASTD(column.Offset(4), v)
		}
		MOVL(column, taps.length)
		MOVL(made, carries.length)
		MOVQ(scratch, carries.cursor)
		MOVQ(scratch, write)
		XORL(made, made)
		carries.addTo(sum, carry)
		if !aligned {
			taps.addAligned(memory, sum, carry)
		}
		taps.addTo(sum, carry)
		ADDQ(U8(columnBytes), column.Base)
	}
	keep := func(carry operand) {
		for i := range sum {
			isa.move(carry(i), Mem{Base: write, Disp: i * isa.bytes})
		}
		ADDQ(U32(rowBytes), write)
		INCL(made)
	}
	reach := func(bits operand) {
		for i, v := range reached {
			isa.or(bits(i), v, v)
		}
	}

	XORL(made, made)
	Label("column")
	if aligned {
		CMPQ(places, U8(2))
	} else {
		CMPQ(places, U8(1))
	}
	JLE(LabelRef("last"))
	addColumn(keep)
	DECQ(places)
	JMP(LabelRef("column"))

	Label("last")
	for _, v := range reached {
		VPBROADCASTD(Mem{Base: column.Base, Index: places, Scale: columnBytes, Disp: 4 - columnBytes}, v)
	}
	if aligned {
		JLT(LabelRef("top"))
		addColumn(reach)
		Label("top")
	} else {
		MOVL(made, carries.length)
		MOVQ(scratch, carries.cursor)
		carries.take(1, func(rows []operand) { reach(rows[0]) })
	}
	MOVL(column, taps.length)
	taps.take(1, func(rows []operand) { reach(rows[0]) })
	reach(rowAt(Mem{Base: pointer("also")}))
	within := rowAt(Mem{Base: pointer("within")})
	for i, v := range reached {
		isa.and(within(i), v, v)
	}
	reached.store(pointer("out"))
	reached.test()
	some := GP8()
	SETNE(some)
	Store(some, ReturnIndex(0))
	finish()
}
