#version 300 es
//! lesson en="Colour per vertex" zh="逐顶点着色"
//! step[flat] en="Flat" zh="单色"
//!   caption.en="Five vertices and six indices make two triangles; the fragment shader paints every pixel green."
//!   caption.zh="五个顶点、六个索引拼出两个三角形，片元着色器把每个像素都涂成绿色。"
//! step[colors] showpiece en="Colours" zh="顶点色"
//!   controls="color0 x0 y0 color1 x1 y1 color2 x2 y2 color3 x3 y3 color4 x4 y4"
//!   caption.en="Each vertex carries a colour, and the GPU blends them across the triangle. Drag a corner."
//!   caption.zh="每个顶点自带一种颜色，GPU 在三角形内部插值。拖动顶点试试。"
//! step[earth] en="Earth" zh="大地色" values="color3=0.5,0.3,0.1&color4=0.1,0.4,0.2"
//!   controls="color0 x0 y0 color1 x1 y1 color2 x2 y2 color3 x3 y3 color4 x4 y4"
//!   caption.en="New numbers in the buffer make a new picture, with no change to either shader."
//!   caption.zh="只改缓冲区里的数，着色器一行不动，画面就变了。"
//! step[layout] en="Layout" zh="内存布局" controls="stride offset"
//!   caption.en="Stride and offset say where each attribute is. Get one wrong, and the GPU draws it anyway."
//!   caption.zh="步长和偏移量指明各属性在哪里。写错了 GPU 也不报错，照画不误。"
//! step[light] en="Light" zh="线性光" controls="linearLight color0 color1 color2"
//!   caption.en="Blending display values darkens the middle; blending amounts of light does not."
//!   caption.zh="对显示值插值，中间会发暗；对光的强度插值则不会。"
precision highp float;

#ifdef FROM_COLORS
//! color[1, 0, 0] name=color0 en="Colour 0" zh="颜色 0"
//! color[0, 1, 0] name=color1 en="Colour 1" zh="颜色 1"
//! color[0, 0, 1] name=color2 en="Colour 2" zh="颜色 2"
//! color[1, 1, 0] name=color3 en="Colour 3" zh="颜色 3"
//! color[0, 1, 1] name=color4 en="Colour 4" zh="颜色 4"
#endif
//! slider[-1, 0, 1] name=x0
//! slider[-1, 0, 1] name=y0
//! slider[-1, 1, 1] name=x1
//! slider[-1, 1, 1] name=y1
//! slider[-1, -1, 1] name=x2
//! slider[-1, 1, 1] name=y2
//! slider[-1, -1, 1] name=x3
//! slider[-1, -1, 1] name=y3
//! slider[-1, 1, 1] name=x4
//! slider[-1, -1, 1] name=y4
//! handle[x0, y0] clip en=0
//! handle[x1, y1] clip en=1
//! handle[x2, y2] clip en=2
//! handle[x3, y3] clip en=3
//! handle[x4, y4] clip en=4

// One interleaved buffer. A vertex is five floats: x, y, then r, g, b.
#ifdef FROM_COLORS
//! vertex[x0, y0, color0]
//! vertex[x1, y1, color1]
//! vertex[x2, y2, color2]
//! vertex[x3, y3, color3]
//! vertex[x4, y4, color4]
#else
//! vertex[x0, y0, 0, 0, 0]
//! vertex[x1, y1, 0, 0, 0]
//! vertex[x2, y2, 0, 0, 0]
//! vertex[x3, y3, 0, 0, 0]
//! vertex[x4, y4, 0, 0, 0]
#endif
//! indices[0, 1, 2,  0, 3, 4]

#ifdef STEP_LAYOUT
// These two go straight to glVertexAttribPointer.
//! slider[0, 20, 40] name=stride step=4 unit=B en="Stride" zh="步长"
//! slider[0, 8, 20] name=offset step=4 unit=B en="Colour offset" zh="颜色偏移量"
//! layout[stride, offset]

#endif
#ifdef STEP_LIGHT
uniform bool linearLight; //! checkbox[false] en="Blend linear light" zh="在线性光中插值"

#include "../lib/srgb.glsl"

#endif
#ifdef VERTEX
layout(location = 0) in vec2 position;
layout(location = 1) in vec3 color;
out vec3 blended; // interpolated on its way to each fragment

void main() {
#ifdef STEP_LIGHT
  blended = linearLight ? toLinear(color) : color;
#else
  blended = color;
#endif
  gl_Position = vec4(position, 0.0, 1.0);
}

#else
in vec3 blended;
out vec4 fragColor;

void main() {
#if defined(STEP_FLAT)
  fragColor = vec4(0.0, 1.0, 0.0, 1.0);
#elif defined(STEP_LIGHT)
  fragColor = vec4(linearLight ? toDisplay(blended) : blended, 1.0);
#else
  fragColor = vec4(blended, 1.0);
#endif
}
#endif
