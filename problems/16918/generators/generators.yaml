solution: /submissions/accepted/four_cases.cpp
data:
  secret:
    data:
      border-first-blast: {generate: "generate.cpp border 4-12 4-12 3-199 20-50 {seed}", count: 2}
      border-second-blast: {generate: "generate.cpp border 4-12 4-12 5-197 20-50 {seed}", count: 2}
      checker: {generate: "generate.cpp checker 4-12 4-12 5-197 40-80 {seed}", count: 2}
      column-first-blast: "generate.cpp random 200 1 199 25 {seed}"
      column-second-blast: "generate.cpp random 200 1 197 35 {seed}"
      largest-second-1: "generate.cpp patches 200 200 1 60 {seed}"
      largest-second-2: "generate.cpp random 200 200 2 10 {seed}"
      largest-second-3: "generate.cpp random 200 200 3 15 {seed}"
      largest-second-5: "generate.cpp patches 200 200 5 60 {seed}"
      largest-second-197: "generate.cpp random 200 200 197 20 {seed}"
      largest-second-199: "generate.cpp patches 200 200 199 40 {seed}"
      largest-second-200: "generate.cpp random 200 200 200 10 {seed}"
      largest-dense: "generate.cpp random 200 200 7 90 {seed}"
      largest-sparse: "generate.cpp random 200 200 9 1 {seed}"
      largest-empty: "generate.cpp random 200 200 7 0 {seed}"
      largest-full: "generate.cpp random 200 200 9 100 {seed}"
      medium-first-blast: {generate: "generate.cpp patches 15-45 15-45 3-199 30-60 {seed}", count: 4}
      medium-second-blast: {generate: "generate.cpp patches 15-45 15-45 5-197 30-80 {seed}", count: 4}
      row-first-blast: "generate.cpp random 1 200 199 25 {seed}"
      row-second-blast: "generate.cpp random 1 200 197 35 {seed}"
      small-first-blast: {generate: "generate.cpp random 3-9 3-9 3-19 10-30 {seed}", count: 6}
      small-full-again: {generate: "generate.cpp random 2-9 2-9 4-200 10-40 {seed}", count: 3}
      small-full: {generate: "generate.cpp random 2-9 2-9 2-198 10-40 {seed}", count: 3}
      small-second-blast: {generate: "generate.cpp random 3-9 3-9 5-21 15-40 {seed}", count: 6}
      small-unchanged: {generate: "generate.cpp random 2-9 2-9 1 20-60 {seed}", count: 2}
      tall: "generate.cpp random 200 3-9 129-197 20 {seed}"
      tiny-first-blast: {generate: "generate.cpp random 1-3 2-5 3-199 10-50 {seed}", count: 3}
      tiny-second-blast: {generate: "generate.cpp random 2-5 1-3 5-197 10-50 {seed}", count: 3}
      wide: "generate.cpp random 3-9 200 131-199 20 {seed}"
