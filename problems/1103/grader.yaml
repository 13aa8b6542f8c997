solutions: ../../solutions/1103
allowances:
  java: {time_factor: 2, time_extra: 1s, memory_factor: 2, memory_extra: 16MiB}
  kotlin: {time_factor: 2, time_extra: 1s, memory_factor: 2, memory_extra: 16MiB}
  python3: {time_factor: 3, time_extra: 2s, memory_factor: 2, memory_extra: 32MiB}
  pypy3: {time_factor: 3, time_extra: 2s, memory_factor: 2, memory_extra: 128MiB}
  javascript: {time_factor: 3, time_extra: 2s, memory_factor: 2}
  typescript: {time_factor: 3, time_extra: 2s, memory_factor: 2}
  csharp: {time_factor: 2, time_extra: 1s, memory_factor: 2, memory_extra: 16MiB}
  go: {time_extra: 2s, memory_extra: 512MiB}
