package vulkan

import "github.com/outpass-dev/outpass/plugins/reference/array"

// Array is an argument or a result: a dense row-major array, or with no dimensions a scalar.
type Array = array.Array

// Element is a Go type that an [Array] can hold.
type Element = array.Element

// Slice returns an array that shares memory with data, so a call's writes show in it. With no shape it has one dimension.
func Slice[T Element](data []T, shape ...int64) Array { return array.Slice(data, shape...) }

// Scalar returns an array with no dimensions.
func Scalar[T Element](x T) Array { return array.Scalar(x) }

// Elements returns the contents of an array, without a copy.
func Elements[T Element](a Array) ([]T, error) { return array.Elements[T](a) }
