package spec

// LatestVersion is the newest version of SPIR-V that the tables describe.
const LatestVersion = V1_6

// MagicNumber is the first word of every SPIR-V binary.
const MagicNumber = 0x07230203

// Word returns v as the header of a binary holds it.
func (v Version) Word() uint32 { return 1<<16 | uint32(v)<<8 }

// VersionOfWord is the inverse of Word.
func VersionOfWord(word uint32) (Version, bool) {
	v := Version(word >> 8 & 0xff)
	return v, v <= LatestVersion && v.Word() == word
}

// Incorporated returns the extensions that became part of the core in exactly version v.
func (v Version) Incorporated() []Extension {
	switch v {
	case V1_3:
		return []Extension{SPV_KHR_16bit_storage, SPV_KHR_device_group, SPV_KHR_multiview,
			SPV_KHR_shader_draw_parameters, SPV_KHR_storage_buffer_storage_class, SPV_KHR_variable_pointers}
	case V1_4:
		return []Extension{SPV_GOOGLE_decorate_string, SPV_GOOGLE_hlsl_functionality1,
			SPV_KHR_float_controls, SPV_KHR_no_integer_wrap_decoration}
	case V1_5:
		return []Extension{SPV_EXT_descriptor_indexing, SPV_EXT_physical_storage_buffer, SPV_EXT_shader_viewport_index_layer,
			SPV_KHR_8bit_storage, SPV_KHR_physical_storage_buffer, SPV_KHR_vulkan_memory_model}
	case V1_6:
		return []Extension{SPV_EXT_demote_to_helper_invocation, SPV_KHR_integer_dot_product,
			SPV_KHR_non_semantic_info, SPV_KHR_terminate_invocation}
	}
	return nil
}
