"""Development tools: the code generator and the benchmarks."""
