<skeleton>
  <bones>
    <bone id="0" name="Elbow">
      <position x="1" y="0" z="0"/>
      <rotation angle="1.5707963"><axis x="1" y="0" z="0"/></rotation>
      <scale factor="2"/>
    </bone>
    <bone id="1" name="Shoulder">
      <position x="0" y="0" z="0"/>
      <rotation angle="0"><axis x="1" y="0" z="0"/></rotation>
    </bone>
  </bones>
  <bonehierarchy><boneparent bone="Elbow" parent="Shoulder"/></bonehierarchy>
  <animations>
    <animation name="Bend" length="2">
      <tracks>
        <track bone="Elbow">
          <keyframes>
            <keyframe time="0"><translate x="0" y="0" z="0"/></keyframe>
            <keyframe time="1">
              <translate x="0" y="0" z="4"/>
              <rotate angle="1.5707963"><axis x="0" y="1" z="0"/></rotate>
              <scale factor="3"/>
            </keyframe>
          </keyframes>
        </track>
      </tracks>
    </animation>
  </animations>
</skeleton>
