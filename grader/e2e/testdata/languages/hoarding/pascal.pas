var kept: array[1..500000000] of byte; i: longint;
begin
  for i := 1 to 500000 do kept[i * 1000] := 3;
  writeln(kept[1000])
end.
