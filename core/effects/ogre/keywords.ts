const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

const TOP = words(`
  import abstract material vertex_program fragment_program geometry_program compute_program shared_params
  tessellation_hull_program tessellation_domain_program sampler`);
const SAMPLING = `
  tex_address_mode tex_border_colour filtering max_anisotropy mipmap_bias compare_test compare_func comp_func`;
const PARAMETERS = words(`
  param_named param_named_auto param_indexed param_indexed_auto shared_params_ref shared_param_named`);
const PROGRAM = words(`
  source entry_point target profiles syntax delegate default_params preprocessor_defines compile_arguments attach
  includes_skeletal_animation includes_morph_animation includes_pose_animation includes_instancing use_optimiser
  uses_vertex_texture_fetch uses_adjacency_information column_major_matrices enable_backwards_compatibility
  optimisation_level manual_named_constants has_sampler_binding input_operation_type output_operation_type
  max_output_vertices compute_group_dimensions`);

const BLOCKS = new Map([
  ['', TOP],
  [
    'material',
    words(`
      technique receive_shadows transparency_casts_shadows set_texture_alias lod_values lod_distances lod_strategy`),
  ],
  [
    'technique',
    words('pass scheme lod_index shadow_caster_material shadow_receiver_material gpu_vendor_rule gpu_device_rule'),
  ],
  [
    'pass',
    words(`
      ambient diffuse specular emissive scene_blend separate_scene_blend scene_blend_op separate_scene_blend_op
      depth_check depth_write depth_func depth_bias iteration_depth_bias alpha_rejection alpha_to_coverage
      light_scissor light_clip_planes illumination_stage transparent_sorting normalise_normals cull_hardware
      cull_software lighting shading polygon_mode polygon_mode_overrideable fog_override colour_write max_lights
      start_light light_mask iteration point_size point_sprites point_size_attenuation point_size_min point_size_max
      line_width texture_unit rtshader_system vertex_program_ref fragment_program_ref geometry_program_ref
      compute_program_ref tessellation_hull_program_ref tessellation_domain_program_ref
      shadow_caster_vertex_program_ref shadow_caster_fragment_program_ref shadow_receiver_vertex_program_ref
      shadow_receiver_fragment_program_ref`),
  ],
  [
    'texture_unit',
    words(`
      texture_alias texture anim_texture cubic_texture tex_coord_set colour_op colour_op_ex alpha_op_ex env_map
      colour_op_multipass_fallback scroll scroll_anim rotate rotate_anim scale wave_xform transform binding_type
      content_type sampler_ref unordered_access_mip texture_source rtshader_system ${SAMPLING}`),
  ],
  ['sampler', words(SAMPLING)],
  ['default_params', PARAMETERS],
  ['shared_params', PARAMETERS],
]);

/** The words that start a statement in a block of this type, unless it is a type that Drydock does not read. */
export function keywordsIn(type: string): Set<string> | undefined {
  if (type.endsWith('_program_ref')) return PARAMETERS;
  return type.endsWith('_program') ? PROGRAM : BLOCKS.get(type);
}

export function opensBlock(keyword: string): boolean {
  return keyword === 'abstract' || keywordsIn(keyword) !== undefined;
}
