# COMMENT
require 'prime'
puts File.read('/dev/stdin').split.sum(&:to_i)
