problem_format_version: 2025-09
name:
  en: The Coin Game
  ko: 동전 게임
uuid: 71bc5d51-6b0b-4ef0-850f-c1c5465f0fd5
allow_file_writing: true
limits:
  time_limit: 2
  memory: 512
  output: 8
