#version 300 es
uniform highp vec2 fogbow_stretch;
#define gl_FragCoord vec4(floor(gl_FragCoord.xy * fogbow_stretch) + 0.5, gl_FragCoord.zw)
#line 1
