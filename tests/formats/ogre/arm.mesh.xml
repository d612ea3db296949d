<mesh>
  <sharedgeometry vertexcount="4">
    <vertexbuffer positions="true" normals="true">
      <vertex><position x="0" y="0" z="0"/><normal x="0" y="0" z="1"/></vertex>
      <vertex><position x="2" y="0" z="0"/><normal x="0" y="0" z="1"/></vertex>
      <vertex><position x="0" y="1" z="0"/><normal x="0" y="0" z="1"/></vertex>
      <vertex><position x="2" y="1" z="0"/><normal x="0" y="0" z="1"/></vertex>
    </vertexbuffer>
    <vertexbuffer colours_diffuse="true" texture_coords="2" texture_coord_dimensions_0="2" texture_coord_dimensions_1="2">
      <vertex><colour_diffuse value="1 0.2 0 1"/><texcoord u="0" v="1"/><texcoord u="0.5" v="0.25"/></vertex>
      <vertex><colour_diffuse value="1 0.2 0 1"/><texcoord u="1" v="1"/><texcoord u="0.5" v="0.25"/></vertex>
      <vertex><colour_diffuse value="1 0.2 0 1"/><texcoord u="0" v="0"/><texcoord u="0.5" v="0.25"/></vertex>
      <vertex><colour_diffuse value="1 0.2 0 1"/><texcoord u="1" v="0"/><texcoord u="0.5" v="0.25"/></vertex>
    </vertexbuffer>
  </sharedgeometry>
  <submeshes>
    <submesh material="Crane/Arm" usesharedvertices="true" operationtype="triangle_strip">
      <faces count="2"><face v1="0" v2="1" v3="2"/><face v1="3"/></faces>
    </submesh>
    <submesh material="Crane/Flag" usesharedvertices="false" use32bitindexes="true">
      <faces count="1"><face v1="0" v2="1" v3="2"/></faces>
      <geometry vertexcount="3">
        <vertexbuffer positions="true">
          <vertex><position x="0" y="0" z="5"/></vertex>
          <vertex><position x="1" y="0" z="5"/></vertex>
          <vertex><position x="0" y="1" z="5"/></vertex>
        </vertexbuffer>
      </geometry>
    </submesh>
  </submeshes>
  <skeletonlink name="arm.skeleton"/>
  <boneassignments>
    <vertexboneassignment vertexindex="0" boneindex="1" weight="1"/>
    <vertexboneassignment vertexindex="1" boneindex="0" weight="1"/>
    <vertexboneassignment vertexindex="2" boneindex="1" weight="1"/>
    <vertexboneassignment vertexindex="3" boneindex="0" weight="0.5"/>
    <vertexboneassignment vertexindex="3" boneindex="1" weight="0.5"/>
  </boneassignments>
  <submeshnames><submeshname name="Arm" index="0"/></submeshnames>
  <poses>
    <pose target="mesh" name="Dent"><poseoffset index="2" x="0" y="0" z="4"/></pose>
  </poses>
  <animations>
    <animation name="Flutter" length="1">
      <tracks>
        <track target="mesh" index="0" type="pose">
          <keyframes>
            <keyframe time="0"/>
            <keyframe time="1"><poseref poseindex="0" influence="0.5"/></keyframe>
          </keyframes>
        </track>
        <track target="submesh" index="1" type="morph">
          <keyframes>
            <keyframe time="0"><position x="0" y="0" z="5"/><position x="1" y="0" z="5"/><position x="0" y="1" z="5"/></keyframe>
            <keyframe time="1"><position x="0" y="0" z="5"/><position x="3" y="0" z="5"/><position x="0" y="1" z="5"/></keyframe>
          </keyframes>
        </track>
      </tracks>
    </animation>
  </animations>
</mesh>
