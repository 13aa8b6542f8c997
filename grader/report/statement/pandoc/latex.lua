-- A pandoc filter for a statement in LaTeX, on its way to HTML.

local numbers = {} -- Of figures and tables, by label.
local counts = { Figure = 0, Table = 0 }

-- commands.tex has taken captions away from pandoc, so they are numbered here.
local function number_caption(float)
  local kind = ({ figurefloat = "Figure", illustrated = "Figure", tablefloat = "Table" })[float.classes[1]]
  if not kind then return nil end
  for _, block in ipairs(float.content) do
    if block.t == "Div" and block.classes[1] == "captioned" and block.content[1] and block.content[1].t == "Para" then
      counts[kind] = counts[kind] + 1
      block.content[1].content:insert(1, pandoc.Str(kind .. " " .. counts[kind] .. ": "))
    end
  end
  pandoc.walk_block(float, { Span = function(span) numbers[span.attributes.label or ""] = counts[kind] end })
  return float
end

local function reference(link)
  local number = numbers[link.attributes.reference]
  return number and pandoc.Str(tostring(number))
end

local function formula(math)
  local fence = math.mathtype == "DisplayMath" and "$$" or "$"
  return pandoc.Code(fence .. math.text .. fence, { class = "math" })
end

local function guillemets(word)
  return pandoc.Str((word.text:gsub("<<", "«"):gsub(">>", "»")))
end

-- A picture's only text is the word "image", which says less than its file's name.
local function picture(image)
  image.caption = {}
  return image
end

return { { Div = number_caption }, { Link = reference, Math = formula, Str = guillemets, Image = picture } }
