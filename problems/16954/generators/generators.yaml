solution: /submissions/accepted/layered_bfs.cpp
data:
  secret:
    data:
      detour-dense: {generate: "generate.cpp detour 90 {seed}", count: 9}
      detour-open: {generate: "generate.cpp detour 20 {seed}", count: 9}
      near-miss: {generate: "generate.cpp near 100 {seed}", count: 8}
      random-dense: {generate: "generate.cpp random 40 {seed}", count: 3}
      random-sparse: {generate: "generate.cpp random 20 {seed}", count: 3}
      revisit-dense: {generate: "generate.cpp revisit 100 {seed}", count: 4}
      revisit-open: {generate: "generate.cpp revisit 10 {seed}", count: 5}
      sealed: {generate: "generate.cpp sealed 100 {seed}", count: 9}
      sealed-cluttered: {generate: "generate.cpp sealed 70 {seed}", count: 6}
      tight: {generate: "generate.cpp tight 100 {seed}", count: 9}
