package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/x448/float16"

	"github.com/outpass-dev/outpass/plugins/vulkan"
)

// benchmark describes the program Name.mlir and its function @Name. The exported fields go to peer.py.
type benchmark struct {
	Name  string
	Shape []int64
	// A round is Calls calls with one wait at the end. On a fast card it takes 30 ms or more.
	Calls, Rounds int
	unit          string
	tolerance     float64
	pose          func(shape []int64) problem
}

func benchmarks() []benchmark {
	const side, rounds = 8192, 32
	square, cube := []int64{side, side}, []int64{4096, 4096, 4096}
	return []benchmark{
		{"launch", []int64{256}, 10000, rounds, "k/s", 1e-6, launch},
		{"saxpy", []int64{side * side}, 200, rounds, "GB/s", 1e-6, saxpy},
		{"sum", []int64{side * side}, 500, rounds, "GB/s", 1e-6, sum},
		{"softmax", square, 250, rounds, "GB/s", 1e-5, softmax},
		{"layer_norm", square, 250, rounds, "GB/s", 1e-5, layerNorm},
		{"transpose", square, 250, rounds, "GB/s", 0, transpose},
		{"matmul_f32", cube, 12, rounds, "TFLOP/s", 1e-4, func(shape []int64) problem { return matmul(single(), shape) }},
		{"matmul_f16", cube, 160, rounds, "TFLOP/s", 1e-3, func(shape []int64) problem { return matmul(half(), shape) }},
	}
}

// problem holds random arguments for a program, and the right answer.
type problem struct {
	args []vulkan.Array
	// work is what one call does, in the benchmark's unit times seconds.
	work float64
	// reset gives the output its first contents, and deviation compares it with the answer.
	reset     func()
	deviation func() float64
}

type element interface{ float32 | float16.Float16 }

// format converts between an element type and float64.
type format[T element] struct {
	round func(float64) T
	widen func(T) float64
}

func single() format[float32] {
	return format[float32]{func(x float64) float32 { return float32(x) }, func(x float32) float64 { return float64(x) }}
}

func half() format[float16.Float16] {
	return format[float16.Float16]{
		func(x float64) float16.Float16 { return float16.Fromfloat32(float32(x)) },
		func(x float16.Float16) float64 { return float64(x.Float32()) },
	}
}

// random returns an array of numbers between low and high, and the same numbers as float64.
func (f format[T]) random(low, high float64, shape ...int64) (vulkan.Array, []float64) {
	count := int64(1)
	for _, n := range shape {
		count *= n
	}
	data, wide := make([]T, count), make([]float64, count)
	source := rand.New(rand.NewPCG(uint64(count), math.Float64bits(high)))
	for i := range data {
		data[i] = f.round(low + (high-low)*source.Float64())
		wide[i] = f.widen(data[i])
	}
	return vulkan.Slice(data, shape...), wide
}

// expect returns the problem whose last argument must come to hold want. That argument starts as
// start or, if start is nil, as NaNs, which show any element that the program does not write.
func (f format[T]) expect(want, start []float64, shape []int64, work float64, inputs ...vulkan.Array) problem {
	got := make([]T, len(want))
	reset := func() {
		for i := range got {
			if got[i] = f.round(math.NaN()); start != nil {
				got[i] = f.round(start[i])
			}
		}
	}
	// An element that cancels to nearly zero is held to the size of a typical one.
	deviation := func() (worst float64) {
		typical := math.Sqrt(dot(want, want) / float64(len(want)))
		for i, w := range want {
			worst = max(worst, math.Abs(f.widen(got[i])-w)/(math.Abs(w)+typical))
		}
		return worst
	}
	return problem{append(inputs, vulkan.Slice(got, shape...)), work, reset, deviation}
}

func dot(x, y []float64) (total float64) {
	for i := range x {
		total += x[i] * y[i]
	}
	return total
}

func total(x []float64) (total float64) {
	for _, term := range x {
		total += term
	}
	return total
}

// gigabytes returns the traffic of passing over an array of f32 so many times.
func gigabytes(x []float64, passes int) float64 { return 4e-9 * float64(passes*len(x)) }

// eachRow runs a function on all rows of a matrix at once.
func eachRow(matrix []float64, columns int64, f func(i int64, row []float64)) {
	var rows sync.WaitGroup
	for i := range int64(len(matrix)) / columns {
		rows.Go(func() { f(i, matrix[i*columns:][:columns]) })
	}
	rows.Wait()
}

func launch(shape []int64) problem {
	_, start := single().random(0, 1, shape...)
	want := slices.Clone(start)
	for i := range want {
		want[i]++
	}
	return single().expect(want, start, shape, 1e-3)
}

func saxpy(shape []int64) problem {
	const a = 0.75
	x, want := single().random(-1, 1, shape...)
	_, y := single().random(-2, 2, shape...)
	for i := range want {
		want[i] = a*want[i] + y[i]
	}
	return single().expect(want, y, shape, gigabytes(y, 3), vulkan.Scalar[float32](a), x)
}

func sum(shape []int64) problem {
	x, terms := single().random(-1, 2, shape...)
	return single().expect([]float64{total(terms)}, nil, []int64{1}, gigabytes(terms, 1), x)
}

func softmax(shape []int64) problem {
	// The exponentials of these overflow an f32, unless the program first subtracts the largest.
	x, want := single().random(90, 100, shape...)
	eachRow(want, shape[1], func(_ int64, row []float64) {
		for j := range row {
			row[j] = math.Exp(row[j])
		}
		divisor := total(row)
		for j := range row {
			row[j] /= divisor
		}
	})
	return single().expect(want, nil, shape, gigabytes(want, 2), x)
}

func layerNorm(shape []int64) problem {
	const epsilon = 1e-5
	x, want := single().random(-1, 5, shape...)
	weight, weights := single().random(0.5, 1.5, shape[1])
	bias, biases := single().random(-1, 1, shape[1])
	eachRow(want, shape[1], func(_ int64, row []float64) {
		mean := total(row) / float64(len(row))
		for j := range row {
			row[j] -= mean
		}
		spread := math.Sqrt(dot(row, row)/float64(len(row)) + epsilon)
		for j := range row {
			row[j] = row[j]/spread*weights[j] + biases[j]
		}
	})
	return single().expect(want, nil, shape, gigabytes(want, 2), x, weight, bias)
}

func transposed(matrix []float64, rows, columns int64) []float64 {
	result := make([]float64, len(matrix))
	eachRow(result, rows, func(i int64, row []float64) {
		for j := range rows {
			row[j] = matrix[j*columns+i]
		}
	})
	return result
}

func transpose(shape []int64) problem {
	x, matrix := single().random(-1, 1, shape...)
	return single().expect(transposed(matrix, shape[0], shape[1]), nil, []int64{shape[1], shape[0]}, gigabytes(matrix, 2), x)
}

func matmul[T element](f format[T], shape []int64) problem {
	m, n, k := shape[0], shape[1], shape[2]
	a, left := f.random(-1, 1, m, k)
	b, right := f.random(-2, 2, k, n)
	columns, want := transposed(right, k, n), make([]float64, m*n)
	eachRow(want, n, func(i int64, row []float64) {
		for j := range n {
			row[j] = dot(left[i*k:][:k], columns[j*k:][:k])
		}
	})
	return f.expect(want, nil, []int64{m, n}, 2e-12*float64(m*n*k), a, b)
}
