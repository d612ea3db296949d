<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-ase">
    <comment>3ds Max ASCII scene</comment>
    <glob pattern="*.ase"/>
  </mime-type>
  <mime-type type="model/obj">
    <comment>OBJ model</comment>
    <glob pattern="*.obj"/>
  </mime-type>
  <mime-type type="model/gltf+json">
    <comment>glTF model</comment>
    <glob pattern="*.gltf"/>
  </mime-type>
  <mime-type type="model/gltf-binary">
    <comment>Binary glTF model</comment>
    <glob pattern="*.glb"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada model</comment>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="image/x-3ds">
    <comment>3D Studio model</comment>
    <glob pattern="*.3ds"/>
  </mime-type>
  <mime-type type="model/stl">
    <comment>STL model</comment>
    <glob pattern="*.stl"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-mesh">
    <comment>Game mesh</comment>
    <glob pattern="*.mesh"/>
  </mime-type>
  <mime-type type="model/x-bmesh">
    <comment>Binary game mesh</comment>
    <glob pattern="*.bmesh"/>
  </mime-type>
</mime-info>
