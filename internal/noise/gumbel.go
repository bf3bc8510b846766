package noise

import "math/bits"

const (
	// NatBits is the number of fraction bits in a Gumbel variate, and in all that is compared with one.
	NatBits = 8
	// Nat is the integer that stands for a factor of e in the odds.
	Nat = 1 << NatBits
	// LowestGumbel is the least that Gumbel returns.
	LowestGumbel = -631
	// HighestGumbel is the most.
	HighestGumbel = 3017
	// DitherBits is how many of a draw's lowest bits Gumbel adds to its table's entry.
	DitherBits = 5
)

// GumbelSteps holds, for the lower and the upper half of the draws, the mean of Nat × -ln(-ln(p)) less the dither
// over each step. Steps count from the half's outer end: sixteen of one draw, then eight for each doubling.
var GumbelSteps = [2][104]int16{
	{
		-631, -607, -596, -588, -583, -578, -575, -572,
		-569, -567, -565, -563, -562, -560, -559, -558,
		-557, -555, -554, -553, -553, -552, -552, -552,
		-520, -520, -520, -521, -522, -523, -525, -526,
		-497, -501, -505, -509, -482, -487, -492, -497,
		-474, -485, -465, -477, -457, -470, -451, -463,
		-451, -446, -441, -437, -433, -429, -425, -422,
		-417, -411, -405, -400, -395, -391, -386, -382,
		-377, -370, -363, -357, -351, -346, -341, -336,
		-329, -321, -313, -305, -298, -292, -286, -279,
		-271, -260, -250, -241, -232, -223, -215, -207,
		-195, -181, -167, -154, -141, -129, -117, -105,
		-88, -65, -43, -21, 0, 22, 44, 67,
	},
	{
		2986, 2705, 2576, 2490, 2427, 2377, 2335, 2299,
		2268, 2241, 2216, 2194, 2174, 2155, 2138, 2121,
		2099, 2073, 2049, 2028, 2009, 1991, 1975, 1960,
		1907, 1882, 1861, 1841, 1824, 1808, 1794, 1781,
		1731, 1711, 1693, 1678, 1633, 1621, 1611, 1601,
		1558, 1545, 1504, 1496, 1459, 1455, 1421, 1420,
		1388, 1360, 1334, 1311, 1289, 1269, 1251, 1234,
		1210, 1182, 1156, 1132, 1111, 1091, 1073, 1055,
		1032, 1003, 977, 953, 932, 912, 893, 876,
		852, 823, 797, 773, 751, 731, 712, 695,
		670, 641, 614, 590, 567, 546, 527, 509,
		483, 453, 425, 399, 375, 353, 332, 313,
		286, 252, 221, 192, 164, 139, 114, 90,
	},
}

// Gumbel turns a draw into a variate of the standard Gumbel distribution, in units of 1/Nat. The steps shrink
// towards both ends, so a small table keeps the tails, and the dither fills the gaps between them.
func Gumbel(draw int32) int32 {
	half := draw >> (DrawBits - 1) & 1
	depth := (draw ^ -half) & (Certain/2 - 1)
	octave := bits.Len32(uint32(depth) >> 4)
	return int32(GumbelSteps[half][8*int32(octave)+depth>>octave]) + draw&(1<<DitherBits-1)
}
