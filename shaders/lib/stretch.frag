#version 300 es
uniform highp vec4 fogbow_stretch;
#define gl_FragCoord (gl_FragCoord * fogbow_stretch)
#define dFdx(v) (dFdx(v) / fogbow_stretch.x)
#define dFdy(v) (dFdy(v) / fogbow_stretch.y)
#define fwidth(v) (fwidth(v) / fogbow_stretch.x)
#line 1
