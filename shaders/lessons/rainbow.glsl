#version 300 es
//! lesson en="A rainbow from distances" zh="用距离画彩虹"
//! step[fill] en="Fill" zh="填充"
//!   caption.en="A fragment shader runs once for every pixel. This one always answers green."
//!   caption.zh="片元着色器对每个像素各运行一次。这个着色器始终输出绿色。"
//! step[distance] en="Distance" zh="距离"
//!   caption.en="Each pixel works out how far it is from the centre, and shows that as grey."
//!   caption.zh="每个像素算出自己到圆心的距离，再显示成灰度。"
//! step[disc] en="Disc" zh="圆盘"
//!   caption.en="One comparison turns the distance into a disc: green wherever it is at most the radius."
//!   caption.zh="一次比较就把距离变成了圆盘：不超过半径的地方涂绿。"
//! step[ring] en="Ring" zh="圆环"
//!   caption.en="A disc minus a smaller disc is a ring."
//!   caption.zh="大圆盘减去小圆盘，就是圆环。"
//! step[bands] en="Bands" zh="色带"
//!   caption.en="Three rings, one inside the other, each with a colour channel to itself."
//!   caption.zh="三个圆环层层相套，各占一个颜色通道。"
//! step[smooth] en="Smooth" zh="柔化"
//!   caption.en="smoothstep replaces the staircase with a ramp; fwidth makes that ramp exactly one pixel wide."
//!   caption.zh="smoothstep 把锯齿换成渐变；再用 fwidth，渐变就正好宽一个像素。"
//! step[rainbow] showpiece en="Rainbow" zh="彩虹"
//!   caption.en="The same rings in a loop, in the colours of the spectrum, laid over a sky."
//!   caption.zh="把圆环放进循环，配上光谱的颜色，再叠到天空上。"
precision highp float;

out vec4 fragColor;

#ifdef FROM_DISTANCE
uniform vec2 resolution;
#endif
#ifdef FROM_DISC
uniform float radius;    //! slider[0, 0.5, 1] en="Radius" zh="半径"
#endif
#ifdef FROM_RING
uniform float width;     //! slider[0, 0.05, 0.2] en="Width" zh="宽度"
#endif
#ifdef FROM_SMOOTH
uniform float softness;  //! slider[0, 0.005, 0.05] en="Softness" zh="柔化程度"
uniform bool pixelEdge;  //! checkbox[false] en="One-pixel edge" zh="单像素边缘"
#endif
#ifdef FROM_RAINBOW
uniform int count;       //! slider[1, 7, 12] en="Bands" zh="色带数"
uniform float opacity;   //! slider[0, 0.9, 1] en="Opacity" zh="不透明度"
#endif
#ifdef FROM_DISTANCE
uniform float centerX;   //! slider[0, 0.5, 1] en="Centre x" zh="圆心 x"
uniform float centerY;   //! slider[-0.5, 0, 1] en="Centre y" zh="圆心 y"
#endif
#ifdef FROM_DISC
uniform float rotation;  //! slider[-180, 0, 180] unit=° en="Rotation" zh="旋转"
uniform bool flipY;      //! checkbox[false] en="Origin at top left" zh="原点在左上角"

// Turns p anticlockwise about the middle of the picture.
vec2 turn(vec2 p, float angleDeg) {
  vec2 middle = 0.5 * resolution / resolution.x;
  float c = cos(radians(angleDeg)), s = sin(radians(angleDeg));
  return middle + mat2(c, s, -s, c) * (p - middle);
}

#endif
#ifdef FROM_SMOOTH
// 1 up to r - ramp, falling to 0 at r. smoothstep is undefined unless its first edge is
// the lower, so the edges stay in order and the result is turned over.
float discAt(float d, float r, float ramp) {
  return 1.0 - smoothstep(r - max(ramp, 1e-6), r, d);
}

#endif
#ifdef STEP_SMOOTH
// Where the magnifier looks: halfway down the ramp of the outer edge.
vec2 edgePoint() { //! magnifier[edgePoint]
  float halfway = radius - (pixelEdge ? 0.0 : 0.5 * softness);
  vec2 p = turn(vec2(centerX, centerY) + halfway * vec2(-0.5, 0.866), rotation);
  p.y *= resolution.x / resolution.y;
  return vec2(p.x, flipY ? 1.0 - p.y : p.y);
}

#endif
#ifdef FROM_RAINBOW
// Round the hue circle from red at t = 0 to violet at t = 1, lingering over orange and yellow.
vec3 spectrum(float t) {
  float hue = t * (2.6 + 2.1 * t);
  vec3 pure = clamp(abs(mod(hue + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
  return mix(vec3(0.2, 0.2, 0.24), vec3(1.0, 0.92, 1.0), pure);
}

#endif
void main() {
#ifdef FROM_DISTANCE
  // The unit is the picture's width, on both axes, so circles stay round.
  vec2 p = gl_FragCoord.xy / resolution.x;
#ifdef FROM_DISC
  if (flipY) p.y = resolution.y / resolution.x - p.y;
  p = turn(p, -rotation); // to turn the picture one way, turn each pixel the other
#endif
  float d = distance(p, vec2(centerX, centerY));

#endif
#if defined(FROM_SMOOTH)
  float ramp = pixelEdge ? fwidth(d) : softness;
  float disc = discAt(d, radius, ramp);
  float ring = disc - discAt(d, radius - width, ramp);
#elif defined(FROM_DISC)
  float disc = step(d, radius);
#ifdef FROM_RING
  float ring = disc - step(d, radius - width);
#endif
#endif
#if defined(STEP_FILL)
  vec3 color = vec3(0.0, 1.0, 0.0);
#elif defined(STEP_DISTANCE)
  vec3 color = vec3(d);
#elif defined(STEP_DISC)
  vec3 color = vec3(0.0, disc, 0.0);
#elif defined(STEP_RING)
  vec3 color = vec3(0.0, ring, 0.0);
#elif defined(STEP_BANDS)
  float second = step(d, radius - width) - step(d, radius - 2.0 * width);
  float third = step(d, radius - 2.0 * width) - step(d, radius - 3.0 * width);
  vec3 color = vec3(ring, second, third);
#elif defined(STEP_SMOOTH)
  float second = discAt(d, radius - width, ramp) - discAt(d, radius - 2.0 * width, ramp);
  float third = discAt(d, radius - 2.0 * width, ramp) - discAt(d, radius - 3.0 * width, ramp);
  vec3 color = vec3(ring, second, third);
#else

  // Neighbouring bands share an edge, so their weights always add up to the cover.
  vec3 bow = ring * spectrum(0.0);
  float cover = ring;
  for (int i = 1; i < count; i++) {
    float outer = radius - float(i) * width;
    float band = discAt(d, outer, ramp) - discAt(d, outer - width, ramp);
    bow += band * spectrum(float(i) / float(count - 1));
    cover += band;
  }

  vec3 sky = mix(vec3(0.86, 0.93, 0.99), vec3(0.3, 0.56, 0.9), gl_FragCoord.y / resolution.y);
  vec3 color = sky * (1.0 - opacity * cover) + opacity * bow;
#endif
  fragColor = vec4(color, 1.0);
}
