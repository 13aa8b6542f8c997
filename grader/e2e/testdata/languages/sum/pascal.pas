// COMMENT
program Sum;
uses SysUtils, Math;
var a, b: int64;
begin
  readln(a, b);
  writeln(IntToStr(a + b))
end.
