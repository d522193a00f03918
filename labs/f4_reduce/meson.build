lab_programs += {'reduce': {'folder': 'f4_reduce', 'sources': files('main.cu')}}
