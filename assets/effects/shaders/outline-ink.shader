#include <shaders/shaders.inc>

Colour( g_inkColor, "Ink", 0.02, 0.02, 0.05 );

FRAGMENT_MAIN
{
  o_colour = float4( g_inkColor, 1.0 );
}
