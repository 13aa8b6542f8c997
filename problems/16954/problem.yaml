problem_format_version: 2025-09
name:
  en: Escape the Falling Walls
  ko: 떨어지는 벽 탈출
uuid: 1690ea0c-eec3-45a2-8140-8ff730e49ebe
allow_file_writing: true
limits:
  time_limit: 2
  memory: 512
  output: 8
