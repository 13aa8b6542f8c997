-- A pandoc filter for a statement's safe HTML, on its way to plain text.

-- pandoc writes a formula in Unicode only if all of it fits on one line, so what stands on two is spelt out first.
local spellings = {
  { "\\[dtc]?frac%s*(%b{})%s*(%b{})%f[%w(^]", "(%s/%s)" },
  { "\\[dtc]?frac%s*(%b{})%s*(%b{})", "%s/%s" },
  { "\\[dt]?binom%s*(%b{})%s*(%b{})", "C(%s, %s)" },
  { "\\sqrt%s*(%b{})", "√%s" },
  { "\\overline%s*(%b{})", "‾%s" },
}
local symbols = { sum = "\\text{∑}", prod = "\\text{∏}", xrightarrow = "\\to^" }

local function operand(group)
  local inside = group:sub(2, -2)
  local single = inside:match("^%d+$") or inside:match("^%a$") or inside:match("^\\%a+$")
  return single and group or "(" .. inside .. ")"
end

local function on_one_line(tex)
  tex = tex:gsub("\\(%a+)", symbols)
  for _, spelling in ipairs(spellings) do
    repeat
      local count
      tex, count = tex:gsub(spelling[1], function(first, second)
        return spelling[2]:format(operand(first), second and operand(second))
      end)
    until count == 0
  end
  return tex
end

function Code(code)
  if not code.classes:includes("math") then return nil end
  local tex = code.text:gsub("^%$%$?(.-)%$%$?$", "%1")
  return pandoc.Math(code.text:sub(1, 2) == "$$" and "DisplayMath" or "InlineMath", on_one_line(tex))
end

function Image(image)
  return pandoc.Str("[picture: " .. pandoc.utils.stringify(image.caption) .. "]")
end

function Link(link)
  local text = pandoc.utils.stringify(link.content)
  if link.target:match("^http") and link.target ~= text then link.content:insert(pandoc.Str(" <" .. link.target .. ">")) end
  return link.content
end

function SmallCaps(text)
  return text.content
end

-- statement/text.cpp looks for these marks.
function Header(header)
  return pandoc.Para({ pandoc.Str("{{heading}}"), table.unpack(header.content) })
end

function Div(div)
  if div.classes:includes("next-sample") then return pandoc.Para("{{nextsample}}") end
  if div.classes:includes("remaining-samples") then return pandoc.Para("{{remainingsamples}}") end
end
