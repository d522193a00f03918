lab_programs += {'transpose': {'folder': 'f2_transpose', 'sources': files('main.cu')}}
