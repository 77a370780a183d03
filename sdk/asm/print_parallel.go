package asm

import (
	"runtime"

	"github.com/outpass-dev/outpass/sdk/ir"
)

func (p *Printer) canShareWork() bool {
	return !p.isWorker && !p.inOrder && p.collector == nil && runtime.GOMAXPROCS(0) > 1
}

// inParallel writes n items in runs, a few runs at a time, each with another printer.
func (p *Printer) inParallel(n int, write func(worker *Printer, start, end int)) {
	const mostRuns, runsPerCore = 512, 16
	p.flush()
	runLength, cores := 1+n/mostRuns, runtime.GOMAXPROCS(0)
	texts, idle := make([][]byte, runsPerCore*cores), make(chan *Printer, cores)
	for range cores {
		idle <- &Printer{output: p.output, indent: p.indent, defaultDialect: p.defaultDialect,
			names: p.names, isWorker: true, written: make([]writtenTerm, manyWritten)}
	}
	for first := 0; first < n; first += runLength * len(texts) {
		runs := min(len(texts), (n-first+runLength-1)/runLength)
		_ = ir.Parallel(runs, func(i int) error { // the work returns no error
			worker := <-idle
			defer func() { idle <- worker }()
			worker.buf = texts[i][:0]
			write(worker, first+i*runLength, min(first+(i+1)*runLength, n))
			texts[i] = worker.buf
			return nil
		})
		for _, text := range texts[:runs] {
			p.send(text)
		}
	}
}
