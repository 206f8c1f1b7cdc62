package gym

import "unsafe"

// A NumberType is NumPy's name for a type.
type NumberType string

// The types that Python and Go share.
const (
	Bool    NumberType = "bool"
	Int8    NumberType = "int8"
	Uint8   NumberType = "uint8"
	Int16   NumberType = "int16"
	Int64   NumberType = "int64"
	Float32 NumberType = "float32"
	Float64 NumberType = "float64"
)

var sizes = map[NumberType]int{Bool: 1, Int8: 1, Uint8: 1, Int16: 2, Int64: 8, Float32: 4, Float64: 8}

func (t NumberType) size() int { return sizes[t] }

// Numbers returns some memory as a list of numbers, without copying it. NumPy
// reads the same memory in the same way, so nothing needs to be encoded.
func Numbers[T bool | int16 | int64 | float32 | float64](memory []byte) []T {
	var number T
	first := (*T)(unsafe.Pointer(unsafe.SliceData(memory)))
	return unsafe.Slice(first, len(memory)/int(unsafe.Sizeof(number)))
}
