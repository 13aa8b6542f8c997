solution: /submissions/accepted/memoized_dfs.cpp
data:
  secret:
    data:
      acyclic-large: {generate: "generate.cpp acyclic 50 50 1-9 0-60 {seed}", count: 2}
      acyclic-medium: {generate: "generate.cpp acyclic 10-20 10-20 1-9 0-100 {seed}", count: 5}
      acyclic-small: {generate: "generate.cpp acyclic 4-10 4-10 1-5 0-100 {seed}", count: 5}
      climb-medium: {generate: "generate.cpp climb 9-13 9-13 1-9 100-1000 {seed}", count: 6}
      climb-small: {generate: "generate.cpp climb 5-9 5-9 1-9 50-1500 {seed}", count: 9}
      climb-tall: {generate: "generate.cpp climb 50 1-3 1-9 500 {seed}", count: 3}
      climb-tiny: {generate: "generate.cpp climb 3-5 3-5 1-4 20-300 {seed}", count: 9}
      climb-wide: {generate: "generate.cpp climb 1-3 50 1-9 500 {seed}", count: 3}
      cycle-medium: {generate: "generate.cpp cycle 9-14 9-14 1-9 300 {seed}", count: 3}
      cycle-small: {generate: "generate.cpp cycle 3-8 3-8 1-5 10-300 {seed}", count: 6}
      deep-largest: {generate: "generate.cpp deep 50 50 1-9 8 {seed}", count: 2}
      deep-medium: {generate: "generate.cpp deep 8-14 8-14 1-9 4 {seed}", count: 5}
      deep-small: {generate: "generate.cpp deep 4-8 4-8 1-5 4 {seed}", count: 4}
      forced-largest: {generate: "generate.cpp forced 50 50 1-9 8 {seed}", count: 2}
      forced-tall: "generate.cpp forced 50 10-40 1-9 8 {seed}"
      forced-wide: "generate.cpp forced 10-40 50 1-9 8 {seed}"
      loop-largest: {generate: "generate.cpp loop 50 50 1-9 8 {seed}", count: 2}
      loop-medium: {generate: "generate.cpp loop 8-20 8-20 1-9 4 {seed}", count: 3}
      random-large: {generate: "generate.cpp random 50 50 1-9 0-50 {seed}", count: 2}
      random-tiny: {generate: "generate.cpp random 1-5 1-5 1-4 0-40 {seed}", count: 4}
