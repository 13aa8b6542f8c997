problem_format_version: 2025-09
name:
  en: The Bomb Grid
  ko: 폭탄 격자
uuid: 74d1ad8e-5c55-4fd4-b43a-ee4639e2c9b6
allow_file_writing: true
limits:
  time_limit: 2
  memory: 512
  output: 8
