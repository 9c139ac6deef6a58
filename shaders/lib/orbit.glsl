//! slider[-180, {0}, 180] name=yaw unit=° more en="Camera yaw" zh="相机方位"
//! slider[{3}, {1}, 85] name=pitch unit=° more en="Camera pitch" zh="相机俯仰"
//! slider[0.25, {2}, 2] name=zoom unit=× log more en="Zoom" zh="缩放"
