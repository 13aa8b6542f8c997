uses SysUtils;
var way: longint; start: qword;
begin
  readln(way);
  if way = 1 then writeln(1 div (way - 1));
  if way = 2 then write('x':200000);
  start := GetTickCount64;
  while (way = 3) and (GetTickCount64 - start < 20000) do;
  writeln(0)
end.
