"""The names that Rasa Pro 3.21 adds to a project with flows."""

PRO_SLOTS = frozenset({
    "confirm_correction", "consecutive_silence_timeouts", "continue_conversation",
    "continue_interrupted_flow_confirmation", "csat_score", "flow_hashes", "interrupted_flow_to_continue",
    "max_clarification_options", "mocked_datetime", "silence_timeout",
})  # fmt: skip

PRO_ACTIONS = frozenset({
    "action_agent_request_user_input", "action_back", "action_cancel_flow", "action_cancel_interrupted_flows",
    "action_clarify_flows", "action_clean_stack", "action_continue_interrupted_flow",
    "action_correct_flow_slot", "action_deactivate_loop", "action_default_ask_affirmation",
    "action_default_ask_rephrase", "action_default_capabilities", "action_default_fallback",
    "action_extract_slots", "action_handoff_metric", "action_hangup", "action_listen",
    "action_repeat_bot_messages", "action_reset_routing", "action_restart", "action_revert_fallback_events",
    "action_run_slot_rejections", "action_send_text", "action_send_text_update", "action_session_start",
    "action_trigger_chitchat", "action_trigger_search", "action_two_stage_fallback", "action_unlikely_intent",
})  # fmt: skip

TYPE_REJECTIONS = (
    "utter_boolean_slot_rejection",
    "utter_categorical_slot_rejection",
    "utter_float_slot_rejection",
)

PATTERN_RESPONSES = {
    "pattern_cancel_flow": ("utter_flow_cancelled_rasa",),
    "pattern_cannot_handle": ("utter_ask_rephrase", "utter_cannot_handle", "utter_no_relevant_answer_found"),
    "pattern_chitchat": ("utter_cannot_handle",),
    "pattern_clarification": ("utter_clarification_no_options_rasa", "utter_clarification_options_rasa"),
    "pattern_code_change": ("utter_inform_code_change",),
    "pattern_collect_information": TYPE_REJECTIONS,
    "pattern_completed": (
        "utter_ask_continue_conversation",
        "utter_can_do_something_else",
        "utter_closing_words",
    ),
    "pattern_continue_interrupted": (
        "utter_ask_continue_interrupted_flow_confirmation",
        "utter_ask_interrupted_flow_to_continue",
    ),
    "pattern_correction": ("utter_corrected_previous_input",),
    "pattern_customer_satisfaction": (
        "utter_ask_csat_score",
        "utter_csat_thank_you_satisfied",
        "utter_csat_thank_you_unsatisfied",
    ),
    "pattern_external_agent_processing": ("utter_agent_busy",),
    "pattern_human_handoff": ("utter_human_handoff_not_available",),
    "pattern_internal_error": (
        "utter_internal_error_rasa",
        "utter_user_input_empty_error_rasa",
        "utter_user_input_too_long_error_rasa",
    ),
    "pattern_search": ("utter_no_knowledge_base",),
    "pattern_skip_question": ("utter_skip_question_answer",),
    "pattern_user_silence": ("utter_ask_still_there", "utter_inform_hangup"),
}
"""What each built-in flow says, unless the project has a flow of that name."""

PRO_RESPONSES = frozenset({"utter_free_chitchat_response"}).union(*PATTERN_RESPONSES.values())
