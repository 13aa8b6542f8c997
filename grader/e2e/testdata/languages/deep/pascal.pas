var depth: longint;
function down(n: longint): longint;
begin
  if n = 0 then down := 3 else begin down := down(n - 1); inc(depth) end
end;
begin writeln(down(2000000)) end.
